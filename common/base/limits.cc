#include "common/base/limits.h"

#include <chrono>

namespace ice {

absl::Status Limits::Check() const {
  if (stop.stop_requested()) return absl::CancelledError("cancelled");
  // absl::Now() calibrates a cycle counter on first use, which an easy puzzle cannot afford.
  if (deadline != absl::InfiniteFuture() &&
      absl::FromChrono(std::chrono::system_clock::now()) >= deadline) {
    return absl::DeadlineExceededError("no answer within the time limit");
  }
  return absl::OkStatus();
}

}  // namespace ice
