#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "cli/client/ice_remote.h"
#include "cli/client/socket_end.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

// Beyond the peer timeout, which may be a tenth of a second: for ice-remote to load, and to beat.
constexpr absl::Duration kGrace = absl::Seconds(1);

}  // namespace

Verdict RunThroughIceRemote(const ClusterFlags& flags, const JobRequest& request,
                            const EventSink& sink, SnapshotStore* snapshots,
                            const std::stop_token& stop) {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return absl::UnavailableError("cannot start ice-remote: " +
                                  std::generic_category().message(errno));
  }
  ClientSocketEnd call(ends[0], flags.connection.peer_timeout + kGrace);
  const absl::StatusOr<pid_t> child = StartIceRemote(flags, ends[1], snapshots != nullptr);
  close(ends[1]);
  ICE_RETURN_IF_ERROR(child.status());
  // ice-remote keeps nothing, and its connections closing is what frees the workers.
  const absl::Cleanup end_child = [&child] {
    kill(*child, SIGKILL);
    waitpid(*child, nullptr, 0);
  };
  const std::stop_callback hang_up(stop, [&call] { call.HangUp(); });
  return FollowJob(call, request, sink, snapshots);
}

}  // namespace ice
