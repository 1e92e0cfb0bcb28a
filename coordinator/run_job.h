#pragma once

#include "common/base/limits.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/solver/verdict.h"
#include "coordinator/job_context.h"

namespace ice {

// The workers that a job may use, and how.
struct WorkerPool {
  const Roster& roster;
  const WorkerCalls& calls;
  absl::Duration spread_after = {};  // As in ClusterSettings.

  // Shorter puts a worker that joins to work sooner; longer saves a connection to every worker.
  absl::Duration roll_call_every = absl::Seconds(2);
};

// Runs one job on the pool's workers. It gives up with Unavailable when none is usable, at the
// start or later. The memory of `limits` is the coordinator's own, for the boards and the search's
// first steps.
Verdict RunClusterJob(const JobRequest& request, const WorkerPool& pool, const Limits& limits,
                      const EventSink& sink, const RollHook& on_roll = {},
                      SnapshotStore* snapshots = nullptr);

// What it does for each kind of request.

// Each part of the puzzle is a task for one worker's engines, while the coordinator drives its
// search across all workers. The first answer for a part ends the other work on it.
Verdict RunOnWorkers(const SolveRequest& request, const JobContext& context);

Verdict RunOnWorkers(const ExploreRequest& request, const JobContext& context);

// Gives each worker a stretch of the solution, in rounds, and reports each shorter whole.
Verdict RunOnWorkers(const ShortenRequest& request, const JobContext& context);

// Runs the seed farm of common/polyomino with workers for growers, and divides among them the
// sweeps that need it.
Verdict RunOnWorkers(const polyomino::PieceRequest& request, const JobContext& context);

}  // namespace ice
