#include "cli/client/helper.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "cli/client/frame_socket.h"
#include "cli/client/packing.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr absl::string_view kHelperName = "ice-remote";

// Beyond the peer timeout, which may be a tenth of a second: for the helper to load, and to beat.
constexpr absl::Duration kHelperGrace = absl::Seconds(1);

// A path beside the real executable, or else the bare name for a search of PATH.
std::string HelperPath() {
  std::array<char, PATH_MAX> own_path;
  const ssize_t size = readlink("/proc/self/exe", own_path.data(), own_path.size());
  if (size > 0) {
    const absl::string_view own(own_path.data(), size);
    std::string beside = absl::StrCat(own.substr(0, own.rfind('/') + 1), kHelperName);
    if (access(beside.c_str(), X_OK) == 0) return beside;
  }
  return std::string(kHelperName);
}

absl::Status CannotStartHelper(int error) {
  if (error == EAGAIN) {
    return absl::ResourceExhaustedError(
        absl::StrCat("cannot start ", kHelperName,
                     ": the limit on processes is reached (ulimit -u, or pids.max)"));
  }
  return absl::UnavailableError(absl::StrCat("cannot start ", kHelperName, ": ",
                                             error == ENOENT
                                                 ? "it is neither beside this program nor on PATH"
                                                 : std::generic_category().message(error)));
}

absl::StatusOr<pid_t> StartHelper(int socket) {
  std::string path = HelperPath();
  std::string verb = kHelperVerb;
  std::string version = ICE_VERSION;
  const std::array<char*, 4> arguments = {path.data(), verb.data(), version.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  // Standard output is for the answer alone, whatever a library of the helper may print.
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t helper = 0;
  const int error =
      posix_spawnp(&helper, path.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return CannotStartHelper(error);
  return helper;
}

template <typename Reply>
absl::StatusOr<Reply> AwaitReply(FrameSocket& socket, const EventSink& sink) {
  while (true) {
    const absl::StatusOr<std::string> frame = socket.Receive();
    if (!frame.ok()) return absl::UnavailableError(frame.status().message());
    ICE_ASSIGN_OR_RETURN(HelperMessage message, Unpack<HelperMessage>(*frame));
    if (auto* reply = std::get_if<Reply>(&message)) return std::move(*reply);
    if (const auto* error = std::get_if<absl::Status>(&message)) ICE_RETURN_IF_ERROR(*error);
    if (const auto* event = std::get_if<JobEvent>(&message)) ICE_RETURN_IF_ERROR(sink(*event));
  }
}

}  // namespace

template <typename Reply>
absl::StatusOr<Reply> AskHelper(const HelperRequest& request, const EventSink& sink,
                                const std::stop_token& stop, const std::stop_token& interruption) {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return CannotStartHelper(errno);
  }
  FrameSocket socket(ends[0]);
  const absl::Duration timeout = request.cluster.connection.peer_timeout + kHelperGrace;
  socket.SetTimeouts(/*receive=*/timeout, /*send=*/timeout);
  const absl::StatusOr<pid_t> helper = StartHelper(ends[1]);
  close(ends[1]);
  ICE_RETURN_IF_ERROR(helper.status());
  // The helper keeps nothing, and its connections closing is what frees the workers.
  const absl::Cleanup end_helper = [&helper] {
    kill(*helper, SIGKILL);
    waitpid(*helper, nullptr, 0);
  };
  const std::stop_callback hang_up(stop, [&socket] { socket.HangUp(); });

  // A helper that refuses the request may hang up early. Its reason is still there to be received.
  socket.Send(Pack(request)).IgnoreError();
  const std::stop_callback interrupt(interruption,
                                     [&socket] { socket.Send("stop").IgnoreError(); });
  absl::StatusOr<Reply> reply = AwaitReply<Reply>(socket, sink);
  if (!reply.ok() && stop.stop_requested()) return absl::CancelledError("cancelled");
  return reply;
}

template decltype(AskHelper<JobResult>) AskHelper<JobResult>;
template decltype(AskHelper<PoolReply>) AskHelper<PoolReply>;

}  // namespace ice
