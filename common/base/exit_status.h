#pragma once

#include "absl/status/status.h"

namespace ice {

// What every program of the project tells its caller. Scripts rely on these numbers.
enum class ExitStatus {
  kAnswered = 0,     // IMPOSSIBLE is an answer too.
  kWrongAnswer = 1,  // A wrong answer or proof, from `verify` and `ice-check`.
  kBadInput = 2,
  kGaveUp = 3,     // No answer within the limits; standard output is empty.
  kNoCluster = 4,  // No usable daemon, for a command that cannot do without one.
  kFailed = 5,     // Output could not be written, or an internal error.
};

// Maps status codes as follows, so that libraries choose an exit status by choosing a code:
//
//   InvalidArgument, NotFound, OutOfRange                 kBadInput
//   DeadlineExceeded, ResourceExhausted, Cancelled        kGaveUp
//   Unavailable, Unauthenticated, FailedPrecondition      kNoCluster
//   any other error                                       kFailed
ExitStatus ExitStatusFor(const absl::Status& status);

}  // namespace ice
