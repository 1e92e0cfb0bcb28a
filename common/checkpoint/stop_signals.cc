#include "common/checkpoint/stop_signals.h"

#include <semaphore.h>

#include <cerrno>
#include <utility>

#include "common/base/threads.h"

namespace ice {
namespace {

// A handler may post a semaphore, but may not run the callbacks of a stop request.
sem_t stop_signal_came;

void NoteStopSignal(int /*signal*/) { sem_post(&stop_signal_came); }

}  // namespace

StopSignals::StopSignals(absl::Time deadline) {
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
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &action, &replaced_[i]);
}

StopSignals::~StopSignals() {
  if (!listener_.joinable()) return;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &replaced_[i], nullptr);
  listener_.request_stop();
  sem_post(&stop_signal_came);
}

}  // namespace ice
