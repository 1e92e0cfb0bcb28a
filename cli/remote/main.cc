// ice-remote: the half of `ice` and `ipa3` that links gRPC. See common/handover/hand_over.h.

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/remote/verbs.h"
#include "common/base/exit_status.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/handover/hand_over.h"
#include "common/handover/job_packing.h"
#include "common/handover/piece_packing.h"
#include "common/rpc/grpc_setup.h"
#include "common/rpc/log.h"

namespace ice {
namespace {

constexpr absl::string_view kRemoteHelp =
    "Talk to the cluster for ice and ipa3, which start this program when they need it.\n"
    "Usage: ice-remote [OPTIONS]\n"
    "\n"
    "Options:\n"
    "  -h,--help                   Print this help\n"
    "  --version                   Print the version\n";

struct RemoteVerb {
  absl::string_view name;
  absl::StatusOr<std::string> (*run)(const Errand&);
};

constexpr auto kRemoteVerbs = std::to_array<RemoteVerb>({
    {kJobVerb, RunJobVerb},
    {kPiecesVerb, RunPiecesVerb},
    {kStatusVerb, RunStatusVerb},
});

// The parent sends nothing after the job, so a read returns only when it has gone. Closing the
// connections is all that the workers need.
void ExitWith(FrameSocket& parent) {
  std::thread([&parent] {
    parent.Receive().IgnoreError();
    _exit(0);
  }).detach();
}

absl::StatusOr<std::string> RunErrand(absl::string_view name, absl::string_view version,
                                      FrameSocket& parent) {
  const auto* verb = std::ranges::find(kRemoteVerbs, name, &RemoteVerb::name);
  if (version != ICE_VERSION || verb == kRemoteVerbs.end()) {
    return absl::FailedPreconditionError(
        absl::StrCat("ice-remote is version " ICE_VERSION ", and does not go with ", version));
  }
  ICE_ASSIGN_OR_RETURN(const Frame settings, parent.Receive());
  ICE_ASSIGN_OR_RETURN(Frame job, parent.Receive());
  ICE_ASSIGN_OR_RETURN(const auto cluster, Unpack<ClusterSettings>(settings.payload));
  ICE_ASSIGN_OR_RETURN(const Access access, LoadAccess(cluster.connection, AccessRole::kClient));
  const std::string& log_level = cluster.connection.log_level;
  StartLog("ice-remote", log_level.empty() ? "off" : log_level);
  StartGrpc();
  ExitWith(parent);
  return verb->run({cluster, access, std::move(job.payload), parent});
}

bool HasParentSocket() {
  struct stat input = {};
  return fstat(STDIN_FILENO, &input) == 0 && S_ISSOCK(input.st_mode);
}

ExitStatus Main(const std::vector<absl::string_view>& words) {
  if (words.size() == 2 && HasParentSocket()) {
    FrameSocket parent(STDIN_FILENO);
    const absl::StatusOr<std::string> result = RunErrand(words[0], words[1], parent);
    const absl::Status sent = result.ok() ? parent.Send(FrameKind::kResult, *result)
                                          : parent.Send(FrameKind::kFailure, Pack(result.status()));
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
