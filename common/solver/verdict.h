// How a job ends, wherever it ran.

#pragma once

#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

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

struct Explored {
  int64_t positions = 0;               // That the start can reach, itself included.
  std::vector<int64_t> by_depth = {};  // How many of them need 0, 1, 2... moves.
};

// Every piece has been delivered.
struct Enumerated {};

// Says nothing about the puzzle.
struct GaveUp {
  // From the least telling to the most. When several engines or machines give up, the user hears
  // the reason that comes last here.
  enum class Reason : uint8_t {
    kCancelled,
    kTooBig,        // For the method, whatever the limits.
    kInconclusive,  // The method has done all that it can.
    kOutOfMemory,
    kTimeLimit,
    kConnectionLost,  // Or never made. Another try may succeed.
    kNoWorkers,
    kFailed,       // Bad input, a failed write, or an answer that failed its check.
    kEndedByUser,  // With `ice cancel`. The message is who that was.
  };
  static constexpr Reason kMostTellingReason = Reason::kEndedByUser;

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

// A puzzle ends as Solved, Impossible or GaveUp. An error status converts to GaveUp.
using Verdict = std::variant<Solved, Impossible, Explored, Enumerated, GaveUp>;

// Why the job gave up, or else OK.
inline absl::Status StatusOf(const Verdict& verdict) {
  const auto* gave_up = std::get_if<GaveUp>(&verdict);
  return gave_up == nullptr ? absl::OkStatus() : gave_up->why;
}

inline bool GaveUpFor(GaveUp::Reason reason, const Verdict& verdict) {
  const auto* gave_up = std::get_if<GaveUp>(&verdict);
  return gave_up != nullptr && gave_up->reason == reason;
}

}  // namespace ice
