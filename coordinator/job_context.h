#pragma once

#include <stop_token>

#include "common/base/limits.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/cluster/net/admission.h"
#include "coordinator/job_reporter.h"
#include "coordinator/team.h"
#include "coordinator/worker_calls.h"

namespace ice {

// What all the threads of one job work with.
struct JobContext {
  const WorkerCalls& calls;
  Team& team;
  JobReporter& reporter;
  Admission& paused_searches;  // Places for those that keep their seats between turns.
  Limits limits;               // The coordinator's own memory, and the job's stop request.

  // With a checkpoint, the stop request of `limits` may ask the searches to save themselves, for
  // which they still need their workers. `cancellation` comes only when nothing is to be saved.
  SnapshotStore* snapshots = nullptr;
  std::stop_token cancellation = {};

  absl::Duration spread_after = {};  // As in ClusterSettings.
};

}  // namespace ice
