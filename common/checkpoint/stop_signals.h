#pragma once

#include <array>
#include <csignal>
#include <stop_token>
#include <thread>

#include "absl/time/time.h"

namespace ice {

// The signals with which people, terminals and batch systems end a job. They are often sent to a
// whole process group, so a child process must ignore them and leave the stopping to its parent.
inline constexpr std::array kStopSignals = {SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2};

// While it exists, those signals are requests to stop, so that a job can save its work. A second
// SIGTERM or Ctrl-C, a second or more after the first, ends the process at once. Under nohup,
// SIGHUP stays ignored.
//
// Costs a thread; where none can be had, the signals end the process. A process has one at a time.
class StopSignals {
 public:
  // The deadline is such a request too.
  explicit StopSignals(absl::Time deadline = absl::InfiniteFuture());
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  std::stop_token token() const { return stop_.get_token(); }

 private:
  std::array<struct sigaction, kStopSignals.size()> replaced_ = {};
  std::stop_source stop_;
  std::jthread listener_;
};

}  // namespace ice
