#pragma once

#include <functional>
#include <stop_token>

#include "absl/status/status.h"
#include "common/job/request.h"
#include "common/solver/split_puzzle.h"
#include "coordinator/job_context.h"

namespace ice {

// Deals the open parts out to the workers as tasks, the longest first, and settles them with the
// verdicts that pass their check. Workers that find no task waiting race on those that are running,
// with other seeds. `engines_for` says which engines a worker is to run on a part; a part with none
// is no task.
//
// Returns when every task is done or given up, or the puzzle is decided. An error means that the
// job was stopped, or that no worker is left.
absl::Status RunPartTasks(const SolveRequest& request, SplitPuzzle& parts,
                          const std::function<EngineSet(const Puzzle&)>& engines_for,
                          const JobContext& context);

}  // namespace ice
