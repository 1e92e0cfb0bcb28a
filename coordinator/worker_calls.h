// How the coordinator's logic reaches workers. gRPC implements it, and so do the tests.

#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/search/space/spec.h"
#include "common/solver/verdict.h"
#include "coordinator/pieces/sweep_call.h"
#include "coordinator/search/epoch.h"
#include "coordinator/team.h"

namespace ice {

// Thread-safe. Everything ends soon after a stop request.
class WorkerCalls {
 public:
  virtual ~WorkerCalls() = default;

  // As FollowJob(). Gives up with ResourceExhausted when the engines did; any other error is the
  // worker's fault.
  virtual Verdict RunEngines(const Member& member, const JobRequest& request, const EventSink& sink,
                             SnapshotStore* snapshots, const std::stop_token& stop) const = 0;

  // As many growers as keep the worker's threads busy.
  virtual std::vector<polyomino::Grower> NewGrowers(
      const Member& member, const polyomino::Query& query,
      const polyomino::ProgressSink& on_progress) const = 0;

  virtual std::unique_ptr<SweepCall> NewSweepCall(const Member& member,
                                                  const std::stop_token& stop) const = 0;

  virtual std::unique_ptr<Epoch> NewEpoch(const SearchSpec& spec,
                                          const std::stop_token& stop) const = 0;
};

}  // namespace ice
