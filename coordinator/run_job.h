#pragma once

#include <stop_token>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/handover/job.h"
#include "coordinator/roster.h"
#include "coordinator/worker_calls.h"

namespace ice {

// Runs one job on the roster's workers: the search across all of them, and beside it a share of the
// other engines on each. The first answer cancels the rest.
//
// Unavailable when no worker is usable, at the start or later, and ResourceExhausted when all have
// given up. `memory` is the coordinator's own, for the boards and the search's first steps.
absl::StatusOr<ClusterAnswer> RunClusterJob(const ClusterJob& job, const Roster& roster,
                                            const WorkerCalls& calls, MemoryBudget& memory,
                                            const JobObserver& observer,
                                            const std::stop_token& stop);

}  // namespace ice
