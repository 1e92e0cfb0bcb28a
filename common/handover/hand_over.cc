#include "common/handover/hand_over.h"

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
#include "common/base/status_macros.h"

namespace ice {

template <>
struct Packing<Address> {
  static void Visit(Packer& packer, Address& address) { packer(address.host, address.port); }
};

void Packing<ClusterSettings>::Visit(Packer& packer, ClusterSettings& settings) {
  auto& [insecure, tls_ca, tls_cert, tls_key, log_level, peer_timeout] = settings.connection;
  packer(settings.workers, settings.coordinator, insecure, tls_ca, tls_cert, tls_key, log_level,
         peer_timeout);
}

namespace {

constexpr absl::string_view kHelperName = "ice-remote";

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
  return absl::UnavailableError(absl::StrCat("cannot start ", kHelperName, ": ",
                                             error == ENOENT
                                                 ? "it is neither beside this program nor on PATH"
                                                 : std::generic_category().message(error)));
}

absl::StatusOr<pid_t> StartHelper(std::string verb, int socket) {
  std::string path = HelperPath();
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

absl::StatusOr<std::string> AwaitResult(FrameSocket& socket, const FrameHandler& on_frame) {
  while (true) {
    ICE_ASSIGN_OR_RETURN(Frame frame, socket.Receive());
    if (frame.kind == FrameKind::kResult) return std::move(frame.payload);
    if (frame.kind == FrameKind::kFailure) {
      absl::Status failure;
      Packer{frame.payload}(failure);
      return failure.ok() ? absl::InternalError("ice-remote failed without a cause") : failure;
    }
    ICE_RETURN_IF_ERROR(on_frame(frame));
  }
}

}  // namespace

absl::StatusOr<std::string> HandOver(const std::string& verb, const ClusterSettings& settings,
                                     absl::string_view job, const FrameHandler& on_frame,
                                     const std::stop_token& stop) {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return CannotStartHelper(errno);
  }
  FrameSocket socket(ends[0]);
  const absl::StatusOr<pid_t> helper = StartHelper(verb, ends[1]);
  close(ends[1]);
  ICE_RETURN_IF_ERROR(helper.status());
  // The helper keeps nothing, and its connections closing is what frees the workers.
  const absl::Cleanup end_helper = [&helper] {
    kill(*helper, SIGKILL);
    waitpid(*helper, nullptr, 0);
  };
  const std::stop_callback hang_up(stop, [&socket] { socket.HangUp(); });

  // A helper that refuses the job may hang up early. Its reason is still there to be received.
  socket.Send(FrameKind::kSettings, Pack(settings)).IgnoreError();
  socket.Send(FrameKind::kJob, job).IgnoreError();
  absl::StatusOr<std::string> result = AwaitResult(socket, on_frame);
  if (!result.ok() && stop.stop_requested()) return absl::CancelledError("cancelled");
  return result;
}

}  // namespace ice
