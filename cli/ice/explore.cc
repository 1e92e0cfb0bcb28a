#include <string>

#include "absl/strings/str_cat.h"
#include "cli/ice/job.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"

namespace ice {
namespace {

class ExploreCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    command.AddArgument("START", "The board to begin with", StoreText(start_path_));
    flags_.AddJobOptions(command);
  }

  absl::Status CheckUsage() override { return flags_.Check(); }

  absl::StatusOr<Answer> Run() override {
    Job job(flags_);
    ICE_ASSIGN_OR_RETURN(const Board start, ReadBoard(start_path_, job.input_memory()));
    ICE_ASSIGN_OR_RETURN(const int64_t count, job.CountPositions(start));
    return Answer{absl::StrCat(count, "\n")};
  }

 private:
  std::string start_path_;
  JobFlags flags_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeExplore() { return std::make_unique<ExploreCommand>(); }

}  // namespace ice
