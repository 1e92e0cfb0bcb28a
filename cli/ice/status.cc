// `ice status`, `ice jobs` and `ice cancel`, which ice-remote answers.

#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/client/ice_remote.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "common/base/status_macros.h"
#include "common/program/cluster_options.h"

namespace ice {
namespace {

class PoolCommand : public Subcommand {
 public:
  explicit PoolCommand(std::string verb) : verb_(std::move(verb)) {}

  void Describe(Command command) override {
    if (verb_ == "cancel") {
      command.AddArgument("ID", "The job's number, as 'ice jobs' lists it",
                          StoreNumber(job_, 0, std::numeric_limits<uint32_t>::max()));
    } else {
      command.AddFlag("--json", "Print the list as JSON", json_);
    }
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
    std::vector<std::string> options = {absl::StrCat("--job=", job_)};
    if (json_) options.emplace_back("--json");
    return BecomeIceRemote(verb_, cluster_, options);
  }

 private:
  const std::string verb_;
  uint32_t job_ = 0;
  bool json_ = false;
  ClusterFlags cluster_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeStatus() { return std::make_unique<PoolCommand>("status"); }

std::unique_ptr<Subcommand> MakeJobs() { return std::make_unique<PoolCommand>("jobs"); }

std::unique_ptr<Subcommand> MakeCancel() { return std::make_unique<PoolCommand>("cancel"); }

}  // namespace ice
