// How a job ends.

#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "common/job/request.h"
#include "common/solver/verdict.h"

namespace ice {

struct Explored {
  int64_t positions = 0;  // That the start can reach, itself included.

  // How many of them need 0, 1, 2... moves. Empty from a coordinator of the first release.
  std::vector<int64_t> by_depth = {};
};

// Every piece has been delivered.
struct Enumerated {};

// An error status converts to GaveUp.
using JobResult = std::variant<Solved, Impossible, Explored, Enumerated, GaveUp>;

JobResult ResultOf(Verdict verdict);

// For the result of a SolveRequest.
Verdict VerdictOf(JobResult result);

// Why the job gave up, or else OK.
absl::Status StatusOf(const JobResult& result);

// For a result from another process: it must be of the kind that `request` asks for, and its moves
// must solve the puzzle.
absl::Status CheckResult(const JobRequest& request, const JobResult& result);

}  // namespace ice
