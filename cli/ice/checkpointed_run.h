#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "cli/client/client.h"
#include "common/checkpoint/settings.h"
#include "common/checkpoint/stop_signals.h"
#include "common/search/driver/checkpoint_store.h"

namespace ice {

// What --checkpoint changes about a job. One side at a time has the checkpoint: the workers,
// through ice-remote, or else this process. A signal or the deadline has that side save its work
// and stop.
class CheckpointedRun {
 public:
  using SavingRun = absl::FunctionRef<JobResult(const std::stop_token&, SnapshotStore&)>;

  // Refuses, by name, a checkpoint that cannot be used.
  static absl::StatusOr<std::unique_ptr<CheckpointedRun>> Open(const CheckpointSettings& settings,
                                                               const JobRequest& request,
                                                               absl::Time deadline);

  const std::string& path() const { return path_; }

  // As RunJob(). A reason for giving up says where the work is, or why it could not be saved.
  JobResult Run(const ClusterFlags& flags, ClientJob job, SavingRun local);

 private:
  CheckpointedRun(CheckpointSettings settings, JobRequest request, absl::Time deadline,
                  std::unique_ptr<CheckpointStore> store);

  absl::StatusOr<JobResult> RunRemotely(const ClusterSettings& cluster, const EventSink& sink,
                                        const std::stop_token& stop);
  JobResult RunHere(SavingRun local);
  absl::Status Explain(const absl::Status& why) const;

  const CheckpointSettings settings_;
  const JobRequest request_;
  const absl::Time deadline_;
  const std::string path_;
  const StopSignals signals_;
  std::unique_ptr<CheckpointStore> store_;  // Null while ice-remote has it.
  absl::Status write_failure_;
};

}  // namespace ice
