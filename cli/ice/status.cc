#include <string>

#include "absl/strings/str_cat.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "common/base/status_macros.h"
#include "common/command_line/cluster_options.h"
#include "common/handover/hand_over.h"
#include "common/handover/job_packing.h"

namespace ice {
namespace {

class StatusCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    AddClusterOptions(command, cluster_);
    command.Hide("--local");
    command.Hide("--require-cluster");
  }

  absl::Status CheckUsage() override {
    if (cluster_.local) return absl::InvalidArgumentError("--local leaves no workers to list");
    return CheckClusterFlags(cluster_);
  }

  absl::StatusOr<Answer> Run() override {
    ICE_ASSIGN_OR_RETURN(const ClusterSettings cluster, LoadClusterSettings(cluster_));
    if (cluster.empty()) return absl::UnavailableError(HowToNameACluster());
    ICE_ASSIGN_OR_RETURN(
        const std::string packed,
        HandOver(kStatusVerb, cluster, "", [](const Frame&) { return absl::OkStatus(); }));
    ICE_ASSIGN_OR_RETURN(const PoolStatus pool, Unpack<PoolStatus>(packed));
    if (pool.usable) return Answer{pool.table};
    return Answer{pool.table, absl::StrCat(kProgram, ": no usable worker\n"),
                  ExitStatus::kNoCluster};
  }

 private:
  ClusterFlags cluster_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeStatus() { return std::make_unique<StatusCommand>(); }

}  // namespace ice
