#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "common/base/memory_budget.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/cluster/net/access.h"
#include "common/cluster/rpc/caller.h"
#include "common/cluster/rpc/job_registry.h"
#include "coordinator/roster.h"
#include "coordinator/run_job.h"
#include "coordinator/worker_calls.h"

namespace ice {

// A pool of real workers: what the daemon serves from, and what ice-remote embeds. Thread-safe.
class GrpcWorkers : public WorkerCalls {
 public:
  GrpcWorkers(const ClusterSettings& settings, Access access);

  const Access& access() const { return access_; }
  Roster& roster() { return roster_; }
  MemoryBudget& memory() { return memory_; }
  JobRegistry& jobs() { return jobs_; }

  // As RunClusterJob(). Meanwhile the job is listed here and on its workers, and if it is cancelled
  // there it gives up with Reason::kEndedByUser.
  Verdict Run(const JobRequest& request, const Caller& client, const EventSink& sink,
              const std::stop_token& stop, SnapshotStore* snapshots = nullptr);

  // Over the jobs that are listed here or on any worker, the oldest first. Unavailable when there
  // is none here and every worker fails to answer.
  absl::StatusOr<v1::JobList> QueryJobs(const v1::JobQuery& query, const std::stop_token& stop);

  Verdict RunEngines(const Member& member, const JobRequest& request, const EventSink& sink,
                     SnapshotStore* snapshots, const std::stop_token& stop) const override;
  std::vector<polyomino::Grower> NewGrowers(
      const Member& member, const polyomino::Query& query,
      const polyomino::ProgressSink& on_progress) const override;
  std::unique_ptr<SweepCall> NewSweepCall(const Member& member,
                                          const std::stop_token& stop) const override;
  std::unique_ptr<Epoch> NewEpoch(const SearchSpec& spec,
                                  const std::stop_token& stop) const override;

 private:
  const Access access_;
  Roster roster_;
  const WorkerPool pool_;
  MemoryBudget memory_;  // For the coordinator's side of all jobs.
  JobRegistry jobs_;
};

}  // namespace ice
