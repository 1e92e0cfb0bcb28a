#include "common/base/limits.h"

#include <chrono>

namespace ice {

absl::Time Now() { return absl::FromChrono(std::chrono::system_clock::now()); }

absl::Status Limits::Check() const {
  if (stop.stop_requested()) return absl::CancelledError("cancelled");
  if (deadline != absl::InfiniteFuture() && Now() >= deadline) {
    return absl::DeadlineExceededError("no answer within the time limit");
  }
  return absl::OkStatus();
}

}  // namespace ice
