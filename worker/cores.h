#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <stop_token>

#include "absl/functional/function_ref.h"

namespace ice {

// Shares a worker's --threads among all its jobs, in turns, first come first served. So a new job
// starts at once and slows the others, and never waits for one that may not end.
//
// A turn should last a tenth of a second at most, and must not wait for another turn on any worker.
// Thread-safe.
class Cores {
 public:
  explicit Cores(int count) : count_(count), free_(count) {}

  int count() const { return count_; }

  // Waits for `cores` of them, from 1 to count(), and runs `turn` on this thread. Returns false,
  // without running it, on a stop request.
  bool RunTurn(int cores, const std::stop_token& stop, absl::FunctionRef<void()> turn);

  // Whether anyone is waiting for a turn.
  bool Wanted() const;

 private:
  bool Take(int cores, const std::stop_token& stop);
  void GiveBack(int cores);
  void WakeFirst();  // Needs the mutex.

  const int count_;
  mutable std::mutex mutex_;
  int free_;
  std::list<std::condition_variable_any> queue_;  // One for each waiting thread.
};

}  // namespace ice
