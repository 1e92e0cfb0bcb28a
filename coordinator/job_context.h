#pragma once

#include <vector>

#include "common/base/limits.h"
#include "common/rpc/admission.h"
#include "coordinator/job_reporter.h"
#include "coordinator/team.h"
#include "coordinator/worker_calls.h"

namespace ice {

// What all the threads of one job work with.
struct JobContext {
  const WorkerCalls& calls;
  Team& team;
  JobReporter& reporter;
  Admission& epochs;                  // For searches that stay on the workers between their turns.
  std::vector<Member> first_members;  // Those that answered when the job began.
  Limits limits;                      // The coordinator's own memory, and the job's stop request.
};

}  // namespace ice
