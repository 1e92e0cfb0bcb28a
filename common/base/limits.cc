#include "common/base/limits.h"

#include <chrono>

namespace ice {

absl::Time Now() { return absl::FromChrono(std::chrono::system_clock::now()); }

absl::Status Limits::Check() const {
  const bool late = deadline != absl::InfiniteFuture() && Now() >= deadline;
  return late || stop.stop_requested() ? WhyStopped() : absl::OkStatus();
}

absl::Status Limits::WhyStopped() const {
  return stop.stop_requested() ? absl::CancelledError("cancelled")
                               : absl::DeadlineExceededError("no answer within the time limit");
}

}  // namespace ice
