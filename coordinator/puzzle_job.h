#pragma once

#include "common/job/request.h"
#include "common/job/result.h"
#include "coordinator/job_context.h"

namespace ice {

// Runs the search across all workers, and beside it a share of the other engines on each. The first
// answer cancels the rest.
JobResult RunOnWorkers(const SolveRequest& request, const JobContext& context);

JobResult RunOnWorkers(const ExploreRequest& request, const JobContext& context);

}  // namespace ice
