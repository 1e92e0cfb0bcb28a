#include "common/base/waiting.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <limits>
#include <mutex>
#include <random>

namespace ice {
namespace {

std::atomic<int64_t> nanoseconds_at_waking = std::numeric_limits<int64_t>::min();

}  // namespace

bool SleepFor(absl::Duration duration, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, absl::ToChronoNanoseconds(duration),
                                         [] { return false; });
  return !stop.stop_requested();
}

void SleepUntil(const std::stop_token& stop) {
  while (SleepFor(absl::Hours(1), stop)) {
  }
}

absl::Duration Uptime() {
  return absl::FromChrono(std::chrono::steady_clock::now().time_since_epoch());
}

void NoticeSuspensions() {
  std::signal(SIGCONT,
              [](int /*signal*/) { nanoseconds_at_waking = absl::ToInt64Nanoseconds(Uptime()); });
}

bool HasWokenSince(absl::Duration time) {
  return absl::Nanoseconds(nanoseconds_at_waking.load()) >= time;
}

uint64_t UniqueId() {
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>()(device);
}

}  // namespace ice
