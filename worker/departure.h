#pragma once

#include <atomic>
#include <cstdint>

#include "absl/cleanup/cleanup.h"

namespace ice {

// Lets a worker that is told to stop stay until its searches have moved their partitions to other
// workers, or have saved them. Thread-safe.
class Departure {
 public:
  // Keep the result for as long as a search has a seat on this worker.
  [[nodiscard]] auto NoteSeat() {
    ++seats_;
    return absl::Cleanup([this] { --seats_; });
  }

  // Keep the result while an order is being obeyed. Orders show that a coordinator is still there.
  [[nodiscard]] auto NoteOrder() {
    ++orders_begun_;
    return absl::Cleanup([this] { ++orders_done_; });
  }

  // Searches put this in their reports, which is how their coordinators hear of it.
  bool announced() const { return announced_; }

  // Announces the departure, and waits until no search has a seat here. It gives up when their
  // coordinators are silent, and at the latest before a scheduler would kill the process.
  void AwaitRelief();

 private:
  std::atomic<bool> announced_ = false;
  std::atomic<int> seats_ = 0;
  std::atomic<uint64_t> orders_begun_ = 0;
  std::atomic<uint64_t> orders_done_ = 0;
};

}  // namespace ice
