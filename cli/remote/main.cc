// ice-remote: the half of `ice` and `ipa3` that links gRPC. See cli/client/helper.h.

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/client/frame_socket.h"
#include "cli/client/helper.h"
#include "cli/client/packing.h"
#include "cli/remote/cluster_client.h"
#include "cli/remote/pool.h"
#include "common/base/exit_status.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/cluster/net/headroom.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/grpc_setup.h"
#include "common/job/checkpoint.h"

namespace ice {
namespace {

constexpr absl::string_view kRemoteHelp =
    "Talk to the cluster for ice and ipa3, which start this program when they need it.\n"
    "Usage: ice-remote [OPTIONS]\n"
    "\n"
    "Options:\n"
    "  -h,--help                   Print this help\n"
    "  --version                   Print the version\n";

// After its request the parent sends only an interruption, and otherwise a read ends early only
// when it has gone. Closing the connections is all that the workers need then.
absl::Status BeatUntilOrphaned(FrameSocket& parent, const std::stop_source& interruption) {
  parent.SetTimeouts(/*receive=*/Heartbeat::kInterval);
  const auto beat = [&parent, interruption = interruption](const std::stop_token&) mutable {
    while (true) {
      const absl::Status heard = parent.Receive().status();
      if (heard.ok()) interruption.request_stop();
      if (!heard.ok() && !absl::IsDeadlineExceeded(heard)) _exit(0);
      parent.Send(Pack(HelperMessage(Heartbeat{}))).IgnoreError();
    }
  };
  ICE_ASSIGN_OR_RETURN(std::jthread heart, StartThread(beat));
  heart.detach();
  return absl::OkStatus();
}

absl::StatusOr<JobResult> Submit(const HelperRequest& request, const Access& access,
                                 const EventSink& sink, const std::stop_token& interruption) {
  const auto& job = std::get<JobRequest>(request.work);
  if (!request.checkpoint) return SubmitJob(request.cluster, access, job, sink, {});
  // The parent gets the first two as well, and says when to save and stop.
  for (const int signal : {SIGINT, SIGTERM, SIGXFSZ}) std::signal(signal, SIG_IGN);
  ICE_ASSIGN_OR_RETURN(const std::shared_ptr<CheckpointStore> store,
                       OpenCheckpoint(*request.checkpoint, job));
  store->SetLimits({.stop = interruption});
  absl::StatusOr<JobResult> result =
      SubmitJob(request.cluster, access, job, sink, {}, {store, interruption});
  const bool answered = result.ok() && StatusOf(*result).ok();
  if (answered || store->write_failure().ok()) return result;
  return GaveUp(store->write_failure());
}

absl::StatusOr<HelperRequest> ReceiveRequest(FrameSocket& parent) {
  ICE_ASSIGN_OR_RETURN(const std::string frame, parent.Receive());
  return Unpack<HelperRequest>(frame);
}

// Returns the last message.
HelperMessage ServeParent(absl::string_view verb, absl::string_view version, FrameSocket& parent) {
  if (verb != kHelperVerb || version != ICE_VERSION) {
    return absl::FailedPreconditionError(
        absl::StrCat("ice-remote is version " ICE_VERSION ", and does not go with ", version));
  }
  ICE_ASSIGN_OR_RETURN(const HelperRequest request, ReceiveRequest(parent));
  const ClusterSettings& cluster = request.cluster;
  ICE_RETURN_IF_ERROR(MakeRoomForGrpc());
  ICE_ASSIGN_OR_RETURN(const Access access, LoadAccess(cluster.connection, AccessRole::kClient));
  const std::string& log_level = cluster.connection.log_level;
  StartLog("ice-remote", log_level.empty() ? "off" : log_level);
  const std::stop_source interruption;
  ICE_RETURN_IF_ERROR(BeatUntilOrphaned(parent, interruption));
  NoticeSuspensions();
  StartGrpc();
  KeepGrpcThreads();
  if (const auto* question = std::get_if<PoolRequest>(&request.work)) {
    ICE_ASSIGN_OR_RETURN(PoolReply reply, AnswerAboutPool(cluster, access, *question));
    return reply;
  }
  const EventSink relay = [&parent](const JobEvent& event) {
    if (const auto* warning = std::get_if<Warning>(&event)) Log(LogLevel::kWarn, warning->text);
    if (std::holds_alternative<Started>(event))
      Log(LogLevel::kInfo, "the workers have taken the job");
    return parent.Send(Pack(HelperMessage(event)));
  };
  ICE_ASSIGN_OR_RETURN(JobResult result, Submit(request, access, relay, interruption.get_token()));
  return result;
}

bool HasParentSocket() {
  struct stat input = {};
  return fstat(STDIN_FILENO, &input) == 0 && S_ISSOCK(input.st_mode);
}

ExitStatus Main(const std::vector<absl::string_view>& words) {
  if (words.size() == 2 && HasParentSocket()) {
    FrameSocket parent(STDIN_FILENO);
    const absl::Status sent = parent.Send(Pack(ServeParent(words[0], words[1], parent)));
    _exit(static_cast<int>(ExitStatusFor(sent)));  // Taking gRPC down would only cost time.
  }
  const absl::string_view word = words.size() == 1 ? words[0] : "";
  if (word == "--version") return ExitStatusFor(Print("ice-remote " ICE_VERSION "\n"));
  if (word == "--help" || word == "-h") return ExitStatusFor(Print(kRemoteHelp));
  PrintToStderr(kRemoteHelp);
  return ExitStatus::kBadInput;
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) {
  return static_cast<int>(ice::Main({argv + std::min(argc, 1), argv + argc}));
}
