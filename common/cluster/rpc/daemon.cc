#include "common/cluster/rpc/daemon.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "absl/strings/str_cat.h"
#include "common/base/exit_status.h"
#include "common/base/output.h"
#include "common/base/process_one.h"
#include "common/base/status_macros.h"
#include "common/cluster/net/log.h"
#include "common/cluster/net/tls_files.h"
#include "common/cluster/rpc/dialer.h"
#include "common/cluster/rpc/grpc_setup.h"
#include "common/cluster/rpc/health.h"

namespace ice {
namespace {

// How long an ending daemon waits for its calls and its log. A write to a frozen peer or to a full
// pipe can take longer, and there is nothing to save.
constexpr unsigned kEndPatienceSeconds = 1;

constexpr timespec kBetweenChores = {.tv_sec = 1, .tv_nsec = 0};

std::atomic<ExitStatus> status_at_alarm;

void EndSoonAtTheLatest(ExitStatus status) {
  status_at_alarm = status;
  std::signal(SIGALRM, [](int) { _exit(static_cast<int>(status_at_alarm.load())); });
  alarm(kEndPatienceSeconds);
}

// gRPC logs why it aborts, and the log's thread needs a moment to write that.
void DelayAbort() {
  std::signal(SIGABRT, [](int) { sleep(kEndPatienceSeconds); });
}

// Every later thread inherits the mask, so only sigtimedwait() sees these.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

bool IsIgnored(int signal) {
  struct sigaction action = {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

// Returns the name of the signal. Meanwhile it closes abandoned connections, and reports a
// certificate that expires.
const char* AwaitStopSignal(const sigset_t& signals, const Access& access) {
  absl::Status certificate;
  while (true) {
    const int signal = sigtimedwait(&signals, nullptr, &kBetweenChores);
    if (signal == SIGTERM) return "SIGTERM";
    if (signal == SIGINT) return "SIGINT";
    if (signal == SIGHUP && !IsIgnored(SIGHUP)) return "SIGHUP";
    if (signal == SIGHUP) Log(LogLevel::kInfo, "ignoring SIGHUP, as under nohup");
    CloseAbandonedConnections();
    if (access.tls() && !access.tls_from_token && certificate.ok()) {
      certificate = CheckCertificate(access.tls_certificate, "--tls-cert");
      if (!certificate.ok()) Log(LogLevel::kError, certificate.message());
    }
  }
}

absl::Status ReportHealth(const std::string& program, Address address,
                          const ConnectionFlags& flags) {
  if (address.IsAllInterfaces()) address.host = "localhost";
  ICE_ASSIGN_OR_RETURN(const Access access,
                       PrepareForCalls(program, flags, AccessRole::kHealthCheck));
  const absl::Status health = CheckHealth({address}, access);
  if (health.ok()) return Print(absl::StrCat(address.ToString(), " is serving\n"));
  return absl::UnavailableError(absl::StrCat(address.ToString(), ": ", health.message()));
}

absl::Status ServeUntilStopped(const std::string& program, const Address& listen,
                               const ConnectionFlags& flags, const DaemonStarter& start) {
  const sigset_t signals = BlockStopSignals();
  std::signal(SIGPIPE, SIG_IGN);  // The log's reader may go away.
  DelayAbort();
  ICE_ASSIGN_OR_RETURN(const Access access, PrepareForCalls(program, flags, AccessRole::kDaemon));
  ICE_ASSIGN_OR_RETURN(const std::unique_ptr<Daemon> daemon, start(listen, access));
  if (access.token.empty()) Log(LogLevel::kWarn, "--insecure: anyone who can connect may use this");
  Log(LogLevel::kInfo, "listening on ", daemon->address().ToString(),
      access.tls() && !access.tls_from_token ? " with TLS" : "");
  Log(LogLevel::kInfo, "stopping on ", AwaitStopSignal(signals, access));
  daemon->PrepareToStop();
  EndSoonAtTheLatest(ExitStatus::kAnswered);
  return absl::OkStatus();
}

absl::Status RunAsFlagsSay(const std::string& program, int default_port, const DaemonFlags& flags,
                           const DaemonStarter& start) {
  if (!flags.check && !flags.listen) {
    return absl::InvalidArgumentError("--listen is required; see --help");
  }
  ICE_ASSIGN_OR_RETURN(
      const Address address,
      ParseListenAddress(flags.check ? *flags.check : *flags.listen, default_port));
  return flags.check ? ReportHealth(program, address, flags.connection)
                     : ServeUntilStopped(program, address, flags.connection, start);
}

}  // namespace

int RunDaemon(const std::string& program, int default_port, const DaemonFlags& flags,
              const DaemonStarter& start) {
  ObeySignalsAsProcessOne();
  const absl::Status status = RunAsFlagsSay(program, default_port, flags, start);
  EndSoonAtTheLatest(ExitStatusFor(status));
  FlushLog();
  if (!status.ok()) PrintToStderr(absl::StrCat(program, ": ", status.message(), "\n"));
  return static_cast<int>(ExitStatusFor(status));
}

}  // namespace ice
