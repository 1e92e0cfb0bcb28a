#pragma once

#include <stop_token>
#include <thread>

namespace ice {

// While it exists, the first SIGTERM and the first Ctrl-C are requests to stop, so that a job can
// save its work. The same signal again ends the process at once.
//
// Costs a thread; where none can be had, the signals end the process. A process has one at a time.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  std::stop_token token() const { return stop_.get_token(); }

 private:
  std::stop_source stop_;
  std::jthread listener_;
};

}  // namespace ice
