// `ice status`, `ice jobs` and `ice cancel`, which ice-remote answers.

#include <cstdint>
#include <limits>
#include <string>

#include "absl/strings/str_cat.h"
#include "cli/client/helper.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "common/base/status_macros.h"
#include "common/program/cluster_options.h"

namespace ice {
namespace {

class PoolCommand : public Subcommand {
 public:
  explicit PoolCommand(PoolRequest::Verb verb) : request_{.verb = verb} {}

  void Describe(Command command) override {
    if (request_.verb == PoolRequest::Verb::kCancelJob) {
      command.AddArgument("ID", "The job's number, as 'ice jobs' lists it",
                          StoreNumber(request_.job, 0, std::numeric_limits<uint32_t>::max()));
    } else {
      command.AddFlag("--json", "Print the list as JSON", request_.json);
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
    ICE_ASSIGN_OR_RETURN(const PoolReply reply, AskHelper<PoolReply>({cluster, request_}));
    if (reply.status.ok()) return Answer{reply.text};
    return Answer{reply.text, absl::StrCat(kProgram, ": ", reply.status.message(), "\n"),
                  ExitStatusFor(reply.status)};
  }

 private:
  PoolRequest request_;
  ClusterFlags cluster_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeStatus() {
  return std::make_unique<PoolCommand>(PoolRequest::Verb::kListWorkers);
}

std::unique_ptr<Subcommand> MakeJobs() {
  return std::make_unique<PoolCommand>(PoolRequest::Verb::kListJobs);
}

std::unique_ptr<Subcommand> MakeCancel() {
  return std::make_unique<PoolCommand>(PoolRequest::Verb::kCancelJob);
}

}  // namespace ice
