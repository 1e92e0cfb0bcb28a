#include <string>

#include "absl/strings/str_cat.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "common/base/status_macros.h"
#include "common/client/helper.h"
#include "common/command_line/cluster_options.h"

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
    ICE_ASSIGN_OR_RETURN(const PoolReply reply, AskThroughHelper(cluster, {}));
    if (reply.status.ok()) return Answer{reply.text};
    return Answer{reply.text, absl::StrCat(kProgram, ": ", reply.status.message(), "\n"),
                  ExitStatusFor(reply.status)};
  }

 private:
  ClusterFlags cluster_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeStatus() { return std::make_unique<StatusCommand>(); }

}  // namespace ice
