#pragma once

#include "common/base/limits.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/job/result.h"
#include "coordinator/job_checkpoint.h"
#include "coordinator/roster.h"
#include "coordinator/worker_calls.h"

namespace ice {

// Runs one job on the roster's workers. It gives up with Unavailable when none is usable, at the
// start or later. The memory of `limits` is the coordinator's own, for the boards and the search's
// first steps.
JobResult RunClusterJob(const JobRequest& request, const Roster& roster, const WorkerCalls& calls,
                        const Limits& limits, const EventSink& sink, const RollHook& on_roll = {},
                        const JobCheckpoint& checkpoint = {});

}  // namespace ice
