#include "common/rpc/daemon.h"

#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/base/exit_status.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/rpc/dialer.h"
#include "common/rpc/grpc_setup.h"
#include "common/rpc/log.h"
#include "common/rpc/waiting.h"

namespace ice {
namespace {

// How long a stopping daemon waits for its calls. A write to a frozen peer can take longer, and
// there is nothing to save.
constexpr absl::Duration kStopPatience = absl::Seconds(1);

absl::Status ReportHealth(const std::string& where, int default_port, const DaemonFlags& flags) {
  ICE_ASSIGN_OR_RETURN(Address address, ParseListenAddress(where, default_port));
  if (address.IsAllInterfaces()) address.host = "localhost";
  ICE_ASSIGN_OR_RETURN(const Access access, LoadAccess(flags.connection, AccessRole::kHealthCheck));
  const absl::Status health = CheckHealth({address}, access);
  if (health.ok()) return Print(absl::StrCat(address.ToString(), " is serving\n"));
  return absl::UnavailableError(absl::StrCat(address.ToString(), ": ", health.message()));
}

absl::Status ServeUntil(const sigset_t& signals, const Address& listen, const DaemonFlags& flags,
                        const DaemonStarter& start) {
  ICE_ASSIGN_OR_RETURN(const Access access, LoadAccess(flags.connection, AccessRole::kDaemon));
  ICE_ASSIGN_OR_RETURN(std::unique_ptr<Daemon> daemon, start(listen, access));
  if (access.token.empty()) Log(LogLevel::kWarn, "--insecure: anyone who can connect may use this");
  Log(LogLevel::kInfo, "listening on ", daemon->address().ToString(),
      access.tls() ? " with TLS" : "");
  int signal = 0;
  sigwait(&signals, &signal);
  Log(LogLevel::kInfo, "stopping");
  const std::jthread impatience([](const std::stop_token& stopped) {
    if (SleepFor(kStopPatience, stopped)) _exit(0);
  });
  daemon.reset();
  return absl::OkStatus();
}

absl::Status RunAsFlagsSay(const std::string& program, int default_port, const DaemonFlags& flags,
                           const DaemonStarter& start) {
  StartLog(program, flags.connection.log_level.empty() ? "info" : flags.connection.log_level);
  if (flags.check) {
    StartGrpc();
    return ReportHealth(*flags.check, default_port, flags);
  }
  if (!flags.listen) return absl::InvalidArgumentError("--listen is required; see --help");
  ICE_ASSIGN_OR_RETURN(const Address listen, ParseListenAddress(*flags.listen, default_port));

  // Every thread inherits the mask, so only sigwait() sees these.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));  // The log's reader may go away.
  StartGrpc();
  return ServeUntil(signals, listen, flags, start);
}

}  // namespace

int RunDaemon(const std::string& program, int default_port, const DaemonFlags& flags,
              const DaemonStarter& start) {
  const absl::Status status = RunAsFlagsSay(program, default_port, flags, start);
  if (!status.ok()) PrintToStderr(absl::StrCat(program, ": ", status.message(), "\n"));
  return static_cast<int>(ExitStatusFor(status));
}

}  // namespace ice
