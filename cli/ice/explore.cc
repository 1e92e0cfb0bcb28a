#include <span>
#include <string>

#include "absl/strings/str_cat.h"
#include "cli/ice/job.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"

namespace ice {
namespace {

std::string ListDepths(std::span<const int64_t> counts) {
  std::string lines;
  for (size_t depth = 0; depth < counts.size(); ++depth) {
    absl::StrAppend(&lines, depth, " ", counts[depth], "\n");
  }
  return lines;
}

class ExploreCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    command.AddArgument("START", "The board to begin with", StoreText(start_path_));
    command.AddFlag("--by-depth", "Print how many positions need 0, 1, 2... moves", by_depth_);
    flags_.AddStorageOptions(command);
    flags_.AddJobOptions(command);
  }

  absl::Status CheckUsage() override { return flags_.Check(); }

  absl::StatusOr<Answer> Run() override {
    Job job(flags_);
    ICE_ASSIGN_OR_RETURN(const Board start, ReadBoard(start_path_, job.input_memory()));
    ICE_ASSIGN_OR_RETURN(const Explored explored, job.CountPositions(start));
    return Answer{.output = by_depth_ ? ListDepths(explored.by_depth)
                                      : absl::StrCat(explored.positions, "\n"),
                  .spent_checkpoint = job.checkpoint_path()};
  }

 private:
  std::string start_path_;
  bool by_depth_ = false;
  JobFlags flags_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeExplore() { return std::make_unique<ExploreCommand>(); }

}  // namespace ice
