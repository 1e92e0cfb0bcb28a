#include "cli/ice/checkpointed_run.h"

#include <unistd.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/job/checkpoint.h"

namespace ice {

absl::StatusOr<std::unique_ptr<CheckpointedRun>> CheckpointedRun::Open(
    const CheckpointSettings& settings, const JobRequest& request, absl::Time deadline) {
  ICE_ASSIGN_OR_RETURN(auto store, OpenCheckpoint(settings, request));
  return std::unique_ptr<CheckpointedRun>(
      new CheckpointedRun(settings, request, deadline, std::move(store)));
}

CheckpointedRun::CheckpointedRun(CheckpointSettings settings, JobRequest request,
                                 absl::Time deadline, std::unique_ptr<CheckpointStore> store)
    : settings_(std::move(settings)),
      request_(std::move(request)),
      deadline_(deadline),
      path_(store->checkpoint().path()),
      signals_(deadline),
      store_(std::move(store)) {}

JobResult CheckpointedRun::Run(const ClusterFlags& flags, ClientJob job, SavingRun local) {
  job.overlap = Overlap::kNever;
  job.deadline = absl::InfiniteFuture();
  job.run_remotely = [this](const ClusterSettings& cluster, const JobRequest& /*request*/,
                            const EventSink& sink, const std::stop_token& stop) {
    return RunRemotely(cluster, sink, stop);
  };
  JobResult result = RunJob(flags, job, [&](const auto&, auto) { return RunHere(local); });
  const absl::Status status = StatusOf(result);
  return status.ok() ? std::move(result) : JobResult(Explain(status));
}

// Aborted ends the job without another try.
absl::StatusOr<JobResult> CheckpointedRun::RunRemotely(const ClusterSettings& cluster,
                                                       const EventSink& sink,
                                                       const std::stop_token& stop) {
  store_.reset();
  const std::stop_token interruption = signals_.token();
  if (interruption.stop_requested()) return GaveUp(absl::AbortedError("stopped"));
  absl::StatusOr<JobResult> result =
      AskHelper<JobResult>({cluster, request_, settings_}, sink, stop, interruption);
  const absl::Status status = result.ok() ? StatusOf(*result) : result.status();
  if (absl::IsDataLoss(status)) write_failure_ = status;
  if (status.ok() || (write_failure_.ok() && !interruption.stop_requested())) return result;
  return GaveUp(absl::AbortedError("stopped"));
}

JobResult CheckpointedRun::RunHere(SavingRun local) {
  if (store_ == nullptr) {
    ICE_ASSIGN_OR_RETURN(store_, OpenCheckpoint(settings_, request_));
  }
  store_->SetLimits({.deadline = deadline_, .stop = signals_.token()});
  JobResult result = local(signals_.token(), *store_);
  write_failure_ = store_->write_failure();
  return result;
}

absl::Status CheckpointedRun::Explain(const absl::Status& why) const {
  if (!write_failure_.ok()) return write_failure_;
  if (absl::IsInvalidArgument(why)) return {why.code(), absl::StrCat(path_, ": ", why.message())};
  absl::Status reason = why;
  if (signals_.token().stop_requested()) reason = absl::CancelledError("stopped");
  reason = Now() >= deadline_ ? Limits{.deadline = deadline_}.WhyStopped() : reason;
  if (access(path_.c_str(), F_OK) != 0) return reason;
  return {reason.code(),
          absl::StrCat(reason.message(), "; the same command carries on from ", path_)};
}

}  // namespace ice
