#pragma once

#include <array>
#include <csignal>
#include <stop_token>
#include <thread>

#include "absl/time/time.h"

namespace ice {

// While it exists, the first SIGTERM and the first Ctrl-C are requests to stop, so that a job can
// save its work. Another, a second or more later, ends the process at once.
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
  static constexpr std::array kSignals = {SIGINT, SIGTERM};

  std::array<struct sigaction, kSignals.size()> replaced_ = {};
  std::stop_source stop_;
  std::jthread listener_;
};

}  // namespace ice
