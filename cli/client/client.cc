#include "cli/client/client.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/client/remote_run.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/stop_signals.h"

namespace ice {
namespace {

Verdict RunHereAndThere(const ClusterFlags& flags, const ClientJob& job, LocalRun local,
                        const std::stop_token& interruption) {
  const auto alone = [&] { return local(interruption, [](int /*threads*/) {}); };
  if (flags.local) return alone();
  RemoteRun remote(flags, job, interruption);
  if (flags.require_cluster) return remote.Await();

  Verdict here = absl::CancelledError();
  if (job.overlap != Overlap::kNever) {
    here = local(remote.local_stop(), [&](int threads) { remote.StartAfterHeadStart(threads); });
  }
  const bool stopped = GaveUpFor(GaveUp::Reason::kCancelled, here);
  if (!stopped && !absl::IsResourceExhausted(StatusOf(here))) {
    remote.Abandon();
    return here;
  }
  Verdict there = remote.Await();
  if (remote.Settles(there)) return there;
  return stopped ? alone() : here;
}

// Finishes the saving, and tells the user what has become of the work.
GaveUp SaveAndExplain(const GaveUp& gave_up, const JobCheckpoint& checkpoint) {
  Checkpoint& file = *checkpoint.file;
  if (checkpoint.save_rest) ICE_RETURN_IF_ERROR(checkpoint.save_rest(gave_up.why));
  ICE_RETURN_IF_ERROR(file.Sync());
  const absl::Status& why = gave_up.why;
  if (absl::IsInvalidArgument(why)) {
    return absl::InvalidArgumentError(absl::StrCat(file.path(), ": ", why.message()));
  }
  const std::string fate = file.saved() ? "the same command carries on from " + file.path()
                                        : "no work had got far enough to be saved";
  return {gave_up.reason, {why.code(), absl::StrCat(why.message(), "; ", fate)}};
}

Verdict RunSaving(const ClusterFlags& flags, ClientJob job, LocalRun local) {
  const absl::Time deadline = std::exchange(job.deadline, absl::InfiniteFuture());
  job.overlap = Overlap::kNever;
  const StopSignals signals(deadline);
  SnapshotStore* const snapshots = job.checkpoint.snapshots;
  const std::stop_callback interrupt(signals.token(), [snapshots] {
    if (snapshots != nullptr) snapshots->Interrupt();
  });
  Verdict verdict =
      RunHereAndThere(flags, job, local, snapshots ? snapshots->interruption() : signals.token());
  auto* gave_up = std::get_if<GaveUp>(&verdict);
  if (gave_up == nullptr) return verdict;
  if (signals.token().stop_requested() && gave_up->reason != GaveUp::Reason::kFailed) {
    *gave_up = Now() >= deadline ? Limits{}.WhyStopped() : absl::CancelledError("stopped");
  }
  return SaveAndExplain(*gave_up, job.checkpoint);
}

}  // namespace

Verdict RunJob(const ClusterFlags& flags, const ClientJob& job, LocalRun local) {
  if (job.checkpoint.file != nullptr) return RunSaving(flags, job, local);
  return RunHereAndThere(flags, job, local, {});
}

}  // namespace ice
