#pragma once

#include <vector>

#include "common/handover/job.h"
#include "common/rpc/admission.h"
#include "coordinator/ledger.h"
#include "coordinator/team.h"
#include "coordinator/worker_calls.h"

namespace ice {

// What all the threads of one job work with.
struct Campaign {
  const ClusterJob& job;
  const WorkerCalls& calls;
  Team& team;
  Ledger& ledger;
  Admission& epochs;                  // For searches that stay on the workers between their turns.
  std::vector<Member> first_members;  // Those that answered when the job began.
};

}  // namespace ice
