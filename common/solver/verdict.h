#pragma once

#include <variant>

#include "absl/status/status.h"
#include "common/board/move.h"
#include "common/prove/refutation.h"

namespace ice {

struct Solved {
  Moves moves;
};

struct Impossible {
  Refutation why;
};

// Says nothing about the puzzle. The status is DeadlineExceeded, ResourceExhausted or Cancelled
// when a limit was the cause, and Internal when an answer failed its replay.
struct GaveUp {
  absl::Status why;
};

using Verdict = std::variant<Solved, Impossible, GaveUp>;

}  // namespace ice
