#pragma once

#include <cstdint>
#include <utility>
#include <variant>

#include "absl/status/status.h"
#include "common/base/too_big.h"
#include "common/board/move.h"
#include "common/proof/find/refutation.h"

namespace ice {

struct Solved {
  Moves moves;
};

struct Impossible {
  Refutation why;
};

// Says nothing about the puzzle.
struct GaveUp {
  // From the least telling to the most. Of several attempts that gave up, the user hears the last
  // in this order.
  enum class Reason : uint8_t {
    kCancelled,
    kTooBig,        // For the method, whatever the limits.
    kInconclusive,  // The method has done all that it can.
    kOutOfMemory,
    kTimeLimit,
    kNoWorkers,
    kFailed,  // Bad input, a failed write, or an answer that failed its replay.
  };

  GaveUp() = default;
  GaveUp(Reason cause, absl::Status status) : reason(cause), why(std::move(status)) {}

  // NOLINTNEXTLINE(google-explicit-constructor): so that a function can return an error as it is.
  GaveUp(const absl::Status& status) : GaveUp(ReasonFor(status), status) {}

  static Reason ReasonFor(const absl::Status& status) {
    if (absl::IsCancelled(status)) return Reason::kCancelled;
    if (IsTooBig(status)) return Reason::kTooBig;
    if (absl::IsResourceExhausted(status)) return Reason::kOutOfMemory;
    if (absl::IsDeadlineExceeded(status)) return Reason::kTimeLimit;
    return absl::IsUnavailable(status) ? Reason::kNoWorkers : Reason::kFailed;
  }

  Reason reason = Reason::kCancelled;
  absl::Status why = absl::CancelledError();  // Has the message, and decides the exit status.
};

using Verdict = std::variant<Solved, Impossible, GaveUp>;

}  // namespace ice
