#include "common/rpc/grpc_setup.h"

#include <cstdlib>

#include "absl/synchronization/mutex.h"
#include "common/rpc/log.h"
#include "grpc/grpc.h"
#include "grpc/support/log.h"

namespace ice {

void StartGrpc() {
  // The system's resolver knows all the names that the user's other programs do.
  setenv("GRPC_DNS_RESOLVER", "native", /*replace=*/0);
  // A client that is busy elsewhere must still answer pings.
  setenv("GRPC_CLIENT_CHANNEL_BACKUP_POLL_INTERVAL_MS", "100", /*replace=*/0);
  // Debian builds Abseil with a deadlock detector that is slow, and that aborts on gRPC's locks.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  gpr_set_log_function([](gpr_log_func_args* entry) { Log(LogLevel::kDebug, entry->message); });
  grpc_init();  // Never undone: setting gRPC up again between two calls takes milliseconds.
}

}  // namespace ice
