#include "common/cluster/rpc/grpc_setup.h"

#include <cstdlib>
#include <memory>

#include "absl/synchronization/mutex.h"
#include "common/base/status_macros.h"
#include "common/cluster/net/headroom.h"
#include "common/cluster/net/log.h"
#include "grpc/grpc.h"
#include "grpcpp/create_channel.h"

#ifdef ICE_GRPC_LOGS_TO_ABSEIL
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#else
#include "grpc/support/log.h"
#endif

namespace ice {
namespace {

void LogForGrpc(bool is_error, absl::string_view message) {
  Log(is_error ? LogLevel::kWarn : LogLevel::kDebug, "gRPC: ", message);
}

#ifdef ICE_GRPC_LOGS_TO_ABSEIL
class GrpcLogSink : public absl::LogSink {
  void Send(const absl::LogEntry& entry) override {
    LogForGrpc(entry.log_severity() >= absl::LogSeverity::kError, entry.text_message());
  }
};

void TakeOverGrpcLog() {
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfinity);
  absl::AddLogSink(new GrpcLogSink);
}
#else
void TakeOverGrpcLog() {
  gpr_set_log_function([](gpr_log_func_args* entry) {
    LogForGrpc(entry->severity == GPR_LOG_SEVERITY_ERROR, entry->message);
  });
}
#endif

}  // namespace

absl::StatusOr<Access> PrepareForCalls(const std::string& program, const ConnectionFlags& flags,
                                       AccessRole role) {
  ICE_RETURN_IF_ERROR(MakeRoomForGrpc());
  ICE_ASSIGN_OR_RETURN(Access access, LoadAccess(flags, role));
  if (role == AccessRole::kDaemon) {
    ICE_RETURN_IF_ERROR(
        StartBackgroundLog(program, flags.log_level.empty() ? "info" : flags.log_level));
  } else {
    StartLog(program, flags.log_level.empty() ? "off" : flags.log_level);
  }
  StartGrpc();
  return access;
}

void StartGrpc() {
  // The system's resolver knows all the names that the user's other programs do.
  setenv("GRPC_DNS_RESOLVER", "native", /*replace=*/0);
  // A client that is busy elsewhere must still answer pings.
  setenv("GRPC_CLIENT_CHANNEL_BACKUP_POLL_INTERVAL_MS", "100", /*replace=*/0);
  // Debian builds Abseil with a deadlock detector that is slow, and that aborts on gRPC's locks.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  TakeOverGrpcLog();
  grpc_init();  // Never undone: setting gRPC up again between two calls takes milliseconds.

  // gRPC 1.51 starts a pool of threads with the first channel. It takes the pool down with the
  // last, and then waits for ever for any thread that the system had refused it. This channel,
  // which cannot connect, starts the pool while there is room, and keeps it.
  [[maybe_unused]] static const auto* const kept =
      new std::shared_ptr(grpc::CreateChannel(/*target=*/"", /*creds=*/nullptr));
}

}  // namespace ice
