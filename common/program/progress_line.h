#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace ice {

// A line on standard error that shows a long job is alive: "12 s: 3,400,000 positions".
//
// On a terminal it appears after a second, is redrawn in place, and is erased on destruction.
// Elsewhere it appears only when `requested`, as a new line each second. Not thread-safe.
class ProgressLine {
 public:
  explicit ProgressLine(bool requested) : requested_(requested) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { Erase(); }

  // Call it as often as is convenient: it shows only some of the updates.
  void Update(absl::string_view text);

  // Clears the terminal's line for other output. Safe in any thread and in a signal handler.
  static void Erase();

 private:
  using Clock = std::chrono::steady_clock;

  const bool requested_;
  const Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_ + std::chrono::seconds(requested_ ? 0 : 1);
};

// "1,234,567".
std::string WithCommas(uint64_t number);

}  // namespace ice
