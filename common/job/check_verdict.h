#pragma once

#include "absl/status/status.h"
#include "common/base/memory_budget.h"
#include "common/job/request.h"
#include "common/solver/verdict.h"

namespace ice {

// For a verdict that another process gave. Moves are replayed, and a witness goes to the
// independent checker. Only a search that ran dry is taken on trust, and only if the request had
// the search among its engines: its positions would cost as much to check as they did to find.
//
// Internal for a wrong verdict, and ResourceExhausted when the check does not fit into `memory`.
absl::Status CheckVerdict(const SolveRequest& request, const Verdict& verdict,
                          MemoryBudget& memory);

}  // namespace ice
