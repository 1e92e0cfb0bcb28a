#include "common/checkpoint/stop_signals.h"

#include <semaphore.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <utility>

#include "common/base/threads.h"

namespace ice {
namespace {

// A handler may post a semaphore, but may not run the callbacks of a stop request.
sem_t stop_signal_came;

// timeout(1) signals both its child and its process group, so a quick repeat is the same request.
constexpr int64_t kRepeatNanoseconds = 1'000'000'000;
std::atomic<int64_t> first_signal_nanoseconds;

void NoteStopSignal(int signal) {
  sem_post(&stop_signal_came);
  // Only these two mean "end at once" when repeated. SIGXCPU, for one, comes again every second.
  if (signal != SIGINT && signal != SIGTERM) return;
  timespec time = {};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const int64_t now = time.tv_sec * int64_t{1'000'000'000} + time.tv_nsec;
  int64_t first = 0;
  if (!first_signal_nanoseconds.compare_exchange_strong(first, now) &&
      now - first >= kRepeatNanoseconds) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

StopSignals::StopSignals(absl::Time deadline) {
  first_signal_nanoseconds = 0;
  sem_init(&stop_signal_came, 0, 0);
  absl::StatusOr<std::jthread> listener =
      StartThread([this, deadline](const std::stop_token& dismissed) {
        const timespec until = absl::ToTimespec(deadline);
        while (sem_timedwait(&stop_signal_came, &until) != 0 && errno == EINTR) {
        }
        if (!dismissed.stop_requested()) stop_.request_stop();
      });
  if (!listener.ok()) return;
  listener_ = *std::move(listener);
  struct sigaction action = {};
  action.sa_handler = NoteStopSignal;
  action.sa_flags = SA_RESTART;
  for (size_t i = 0; i < kStopSignals.size(); ++i) {
    sigaction(kStopSignals[i], nullptr, &replaced_[i]);
    if (kStopSignals[i] == SIGHUP && replaced_[i].sa_handler == SIG_IGN) continue;
    sigaction(kStopSignals[i], &action, nullptr);
  }
}

StopSignals::~StopSignals() {
  if (!listener_.joinable()) return;
  for (size_t i = 0; i < kStopSignals.size(); ++i)
    sigaction(kStopSignals[i], &replaced_[i], nullptr);
  listener_.request_stop();
  sem_post(&stop_signal_came);
}

}  // namespace ice
