// ice-remote: the half of `ice` and `ipa3` that links gRPC. See cli/client/ice_remote.h.

#include <unistd.h>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <thread>

#include "cli/client/ice_remote.h"
#include "cli/client/socket_end.h"
#include "cli/remote/cluster_client.h"
#include "cli/remote/pool.h"
#include "common/base/standard_streams.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/grpc_setup.h"
#include "common/program/cluster_options.h"
#include "common/program/report.h"

namespace ice {
namespace {

struct RemoteFlags {
  std::string verb;
  std::string version;
  uint32_t job = 0;
  bool json = false;
  ClusterFlags cluster;
};

struct ClusterClient {
  ClusterSettings cluster;
  Access access;
};

// Call it before any thread starts.
absl::StatusOr<ClusterClient> Connect(const RemoteFlags& flags) {
  if (flags.version != ICE_VERSION) {
    return absl::FailedPreconditionError(
        "ice-remote is version " ICE_VERSION ", and does not go with " + flags.version);
  }
  ICE_ASSIGN_OR_RETURN(const ClusterSettings cluster, LoadClusterSettings(flags.cluster));
  ICE_ASSIGN_OR_RETURN(const Access access,
                       PrepareForCalls("ice-remote", cluster.connection, AccessRole::kClient));
  NoticeSuspensions();
  return ClusterClient{cluster, access};
}

// Once the parent has gone, closing the connections is all that the workers need.
void BeatUntilOrphaned(ServerEnd& parent) {
  while (parent.Write({})) SleepFor(kHeartbeatInterval, {});
  _exit(0);
}

[[noreturn]] void ServeParent(const RemoteFlags& flags) {
  ServerSocketEnd parent(STDIN_FILENO);
  const absl::StatusOr<ClusterClient> client = Connect(flags);
  const absl::StatusOr<std::jthread> heart =
      StartThread([&parent](const std::stop_token&) { BeatUntilOrphaned(parent); });
  const auto run = [&](const JobRequest& request, const EventSink& sink,
                       SnapshotStore* snapshots) -> Verdict {
    ICE_RETURN_IF_ERROR(client.status());
    ICE_RETURN_IF_ERROR(heart.status());
    return SubmitJob(client->cluster, client->access, request, sink, {}, snapshots);
  };
  const absl::Status served = ServeJob(parent, MemoryBudget::Unlimited(), run);
  _exit(absl::IsUnavailable(served) ? 0 : Report("ice-remote", served));
}

absl::Status AnswerAboutPool(const RemoteFlags& flags) {
  ICE_ASSIGN_OR_RETURN(const ClusterClient client, Connect(flags));
  if (flags.verb == "status") return PrintWorkers(client.cluster, client.access, flags.json);
  if (flags.verb == "jobs") return PrintJobs(client.cluster, client.access, flags.json);
  if (flags.verb == "cancel") return CancelJob(client.cluster, client.access, flags.job);
  return absl::InvalidArgumentError("ice-remote has no verb " + flags.verb);
}

int Main(int argc, const char* const* argv) {
  RemoteFlags flags;
  CommandLine line(
      "ice-remote",
      "Talk to the cluster for ice and ipa3, which start this program when they need it.");
  Command command = line.root();
  command.AddArgument("VERB", "serve, status, jobs or cancel", StoreText(flags.verb));
  command.AddArgument("VERSION", "The caller's, which must be this program's",
                      StoreText(flags.version));
  command.AddOption("--job", "ID", "The job to cancel",
                    StoreNumber(flags.job, 0, std::numeric_limits<uint32_t>::max()));
  command.AddFlag("--json", "Print a list as JSON", flags.json);
  AddClusterOptions(command, flags.cluster);
  command.Hide("--local");
  command.Hide("--require-cluster");
  if (const std::optional<int> status = line.Parse(argc, argv)) return *status;
  if (flags.verb == "serve") ServeParent(flags);
  _exit(Report("ice", AnswerAboutPool(flags)));  // Taking gRPC down would only cost time.
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) {
  ice::ReserveStandardStreams();
  return ice::Main(argc, argv);
}
