#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>

#include "common/program/progress_line.h"

namespace ice::polyomino {

// The progress line of a list or a count, with the time that is left at the pace of this run.
// Shares are of the whole slice, from 0 to 1. Thread-safe.
class ProgressMeter {
 public:
  explicit ProgressMeter(bool requested) : line_(requested) {}

  // For a share that an earlier run did.
  void Skip(double share);

  // After a delivery, with the pieces of a list so far.
  void Reach(double share, std::optional<uint64_t> pieces);

  // For work on this machine that is not delivered yet, since one sweep can take hours.
  void Add(double share);

 private:
  using Clock = std::chrono::steady_clock;

  void Show(std::optional<uint64_t> pieces);

  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  ProgressLine line_;
  double skipped_ = 0;
  double done_ = 0;
};

}  // namespace ice::polyomino
