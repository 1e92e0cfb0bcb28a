#pragma once

#include "absl/time/time.h"
#include "common/job/request.h"
#include "common/job/result.h"
#include "coordinator/job_context.h"

namespace ice {

// Runs the seed farm of common/polyomino with workers for growers. After each `shift` it looks for
// workers that are new or back, which drops the batches in flight.
JobResult RunOnWorkers(const polyomino::PieceRequest& request, const JobContext& context,
                       absl::Duration shift = absl::Minutes(1));

}  // namespace ice
