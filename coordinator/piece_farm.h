#pragma once

#include "absl/time/time.h"
#include "common/job/request.h"
#include "common/job/result.h"
#include "coordinator/job_context.h"

namespace ice {

// Runs the seed farm of common/polyomino with workers for growers. Now and then it looks for
// workers that are new or back. If there are any, it drops the batches in flight and shares anew.
JobResult RunOnWorkers(const polyomino::PieceRequest& request, const JobContext& context,
                       absl::Duration look_every = absl::Minutes(1));

}  // namespace ice
