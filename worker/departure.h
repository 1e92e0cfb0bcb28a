#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

#include "absl/time/time.h"

namespace ice {

// Lets a worker that is told to stop stay until its searches have moved their partitions to other
// workers, or have saved them. Thread-safe.
class Departure {
 public:
  // Counts something for as long as it exists.
  template <std::atomic<int> Departure::* kCount>
  class Counted {
   public:
    explicit Counted(Departure& departure) : departure_(departure) { ++(departure_.*kCount); }
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;
    ~Counted() {
      ++departure_.changes_;
      --(departure_.*kCount);
    }

   private:
    Departure& departure_;
  };

  bool announced() const { return announced_; }

  // Announces the departure, and waits until no search is tied to this worker. It gives up when
  // their coordinators are silent, and at the latest before a scheduler would kill the process.
  void AwaitRelief() {
    constexpr absl::Duration kStep = absl::Milliseconds(5);
    announced_ = true;
    absl::Duration silence;
    for (absl::Duration waited; ties_ > 0 && waited < kLongestStay && silence < kLongestSilence;
         waited += kStep) {
      const uint64_t changes = changes_;
      std::this_thread::sleep_for(absl::ToChronoNanoseconds(kStep));
      silence = works_ > 0 || changes != changes_ ? absl::ZeroDuration() : silence + kStep;
    }
  }

 private:
  static constexpr absl::Duration kLongestStay = absl::Seconds(25);
  static constexpr absl::Duration kLongestSilence = absl::Seconds(2);

  std::atomic<bool> announced_ = false;
  std::atomic<int> ties_ = 0;
  std::atomic<int> works_ = 0;
  std::atomic<uint64_t> changes_ = 0;

 public:
  using Tie = Counted<&Departure::ties_>;    // A search that can be relieved.
  using Work = Counted<&Departure::works_>;  // An order that is being obeyed.
};

}  // namespace ice
