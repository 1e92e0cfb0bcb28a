#include "common/checkpoint/stop_signals.h"

#include <semaphore.h>

#include <array>
#include <csignal>
#include <utility>

#include "common/base/threads.h"

namespace ice {
namespace {

constexpr std::array kStopSignals = {SIGINT, SIGTERM};

// A handler may post a semaphore, but may not run the callbacks of a stop request.
sem_t stop_signal_came;

void NoteStopSignal(int /*signal*/) { sem_post(&stop_signal_came); }

void HandleStopSignals(void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : kStopSignals) sigaction(signal, &action, nullptr);
}

}  // namespace

StopSignals::StopSignals() {
  sem_init(&stop_signal_came, 0, 0);
  absl::StatusOr<std::jthread> listener = StartThread([this](const std::stop_token& dismissed) {
    while (sem_wait(&stop_signal_came) != 0) {
    }
    if (!dismissed.stop_requested()) stop_.request_stop();
  });
  if (!listener.ok()) return;
  listener_ = *std::move(listener);
  HandleStopSignals(NoteStopSignal);
}

StopSignals::~StopSignals() {
  HandleStopSignals(SIG_DFL);
  listener_.request_stop();
  sem_post(&stop_signal_came);
}

}  // namespace ice
