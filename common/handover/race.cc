#include "common/handover/race.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/board/rules.h"
#include "common/handover/hand_over.h"
#include "common/handover/job_packing.h"

namespace ice {
namespace {

using SteadyClock = std::chrono::steady_clock;

// How long a job runs here alone. Reaching the workers costs this machine about half as
// much again.
constexpr std::chrono::milliseconds kHeadStart(30);

// Workers that were silent for this long, while the job was done without them, earn the warning.
constexpr std::chrono::milliseconds kTellingSilence(300);

// A search goes on here too when this machine has over this many times the workers' threads.
constexpr int kMuchWeaker = 2;

// The workers' side of a race, on a thread of its own.
class RemoteRun {
 public:
  RemoteRun(const ClusterFlags& flags, const RaceOptions& options)
      : flags_(flags), options_(options) {}

  // Requested when the workers have answered, or have taken over.
  std::stop_token local_stop() const { return local_stop_.get_token(); }

  void StartAfterHeadStart(int local_threads) {
    if (thread_.joinable()) return;
    local_threads_ = local_threads;
    try {
      thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
    } catch (const std::system_error& error) {
      result_ = absl::UnavailableError(absl::StrCat("cannot start a thread: ", error.what()));
    }
  }

  // Ends the head start.
  absl::StatusOr<ClusterAnswer> Await() {
    StartAfterHeadStart(0);
    std::unique_lock lock(mutex_);
    awaited_ = true;
    changed_.notify_all();
    while (!result_) {
      const absl::Duration left = std::min(options_.deadline - Now(), absl::Hours(1));
      if (left <= absl::ZeroDuration()) return Limits{.deadline = absl::InfinitePast()}.Check();
      changed_.wait_for(lock, absl::ToChronoNanoseconds(left));
    }
    return *std::move(result_);
  }

  // For when the local run has settled the job.
  void Abandon() {
    thread_ = {};
    if (asked_ && !taken_ && SteadyClock::now() - *asked_ >= kTellingSilence) {
      Warn("the workers have not answered; see 'ice status'");
    }
  }

 private:
  void Run(const std::stop_token& stop) {
    {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, stop, kHeadStart, [this] { return awaited_; });
    }
    if (stop.stop_requested()) return;
    absl::StatusOr<ClusterAnswer> result = AskWorkers(stop);
    if (result.ok()) {
      local_stop_.request_stop();
    } else if (IsWorthAWarning(result.status())) {
      Warn(absl::StrCat(result.status().message(), "; working locally"));
    }
    const std::scoped_lock lock(mutex_);
    result_ = std::move(result);
    changed_.notify_all();
  }

  bool IsWorthAWarning(const absl::Status& failure) const {
    if (flags_.require_cluster || unconfigured_ || absl::IsCancelled(failure)) return false;
    return !absl::IsResourceExhausted(failure) || local_stop_.stop_requested();
  }

  absl::StatusOr<ClusterAnswer> AskWorkers(const std::stop_token& stop) {
    ICE_ASSIGN_OR_RETURN(const ClusterSettings cluster, LoadClusterSettings(flags_));
    unconfigured_ = cluster.empty();
    if (unconfigured_) return absl::UnavailableError(HowToNameACluster());
    ClusterJob job = options_.make_job();
    job.workers_only = flags_.require_cluster;
    asked_ = SteadyClock::now();
    const auto on_frame = [&](const Frame& frame) { return Handle(frame, job); };
    ICE_ASSIGN_OR_RETURN(const std::string packed,
                         HandOver(kJobVerb, cluster, Pack(job), on_frame, stop));
    ICE_ASSIGN_OR_RETURN(ClusterAnswer answer, Unpack<ClusterAnswer>(packed));
    const auto* solved = std::get_if<Solved>(&answer);
    if (job.counts() != std::holds_alternative<Counted>(answer) ||
        (solved != nullptr && !Replay(job.puzzle, solved->moves).ok())) {
      return absl::InternalError("the workers' answer is wrong");
    }
    return answer;
  }

  absl::Status Handle(const Frame& frame, const ClusterJob& job) {
    if (frame.kind == FrameKind::kWarning) {
      Warn(frame.payload);
    } else if (frame.kind == FrameKind::kProgress) {
      ICE_ASSIGN_OR_RETURN(const JobStats stats, Unpack<JobStats>(frame.payload));
      options_.on_stats(stats);
    } else if (frame.kind == FrameKind::kStarted) {
      ICE_ASSIGN_OR_RETURN(const int threads, Unpack<int>(frame.payload));
      taken_ = true;
      const bool search_alone = job.counts() || job.shortest || job.engines == "search";
      if (search_alone && threads * kMuchWeaker >= local_threads_) {
        local_stop_.request_stop();
      }
    }
    return absl::OkStatus();
  }

  void Warn(const std::string& warning) {
    if (!std::exchange(warned_, true)) options_.warn(warning);
  }

  const ClusterFlags& flags_;
  const RaceOptions& options_;
  std::stop_source local_stop_;
  int local_threads_ = 0;

  // The thread's own while it runs.
  bool unconfigured_ = false;
  std::optional<SteadyClock::time_point> asked_;
  bool taken_ = false;
  bool warned_ = false;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool awaited_ = false;
  std::optional<absl::StatusOr<ClusterAnswer>> result_;

  std::jthread thread_;
};

}  // namespace

absl::StatusOr<ClusterAnswer> RaceWithCluster(const ClusterFlags& flags, const RaceOptions& options,
                                              LocalRun local) {
  const auto alone = [local] { return local({}, [](int /*threads*/) {}); };
  if (flags.local) return alone();
  RemoteRun remote(flags, options);
  if (flags.require_cluster) return remote.Await();

  absl::StatusOr<ClusterAnswer> here =
      local(remote.local_stop(), [&remote](int threads) { remote.StartAfterHeadStart(threads); });
  const bool stopped = absl::IsCancelled(here.status());
  if (!stopped && !absl::IsResourceExhausted(here.status())) {
    remote.Abandon();
    return here;
  }
  absl::StatusOr<ClusterAnswer> there = remote.Await();
  if (there.ok() || absl::IsDeadlineExceeded(there.status())) return there;
  return stopped ? alone() : here;
}

}  // namespace ice
