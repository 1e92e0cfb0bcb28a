#include "cli/client/client.h"

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

// How long a job runs here alone. Reaching the workers costs this machine about half as
// much again.
constexpr absl::Duration kHeadStart = absl::Milliseconds(30);

// Workers that were silent for this long, while the job was done without them, earn the warning.
constexpr absl::Duration kTellingSilence = absl::Milliseconds(300);

// A search goes on here too when this machine has over this many times the workers' threads.
constexpr int kMuchWeaker = 2;

// Each try starts a process. More of them find a restarted coordinator sooner.
constexpr int kTriesPerPeerTimeout = 16;

// A job that brings down its helper or its coordinator must not do so for ever.
constexpr int kMostBreaksWithoutDelivery = 16;

// The workers' side of a job, on a thread of its own.
class RemoteRun {
 public:
  RemoteRun(const ClusterFlags& flags, const ClientJob& job) : flags_(flags), job_(job) {}

  // Requested when the workers have settled the job, or have taken it over.
  std::stop_token local_stop() const { return local_stop_.get_token(); }

  void StartAfterHeadStart(int local_threads) {
    if (std::exchange(started_, true)) return;
    local_threads_ = local_threads;
    auto thread = StartThread([this](const std::stop_token& stop) { Run(stop); });
    if (thread.ok()) {
      thread_ = *std::move(thread);
    } else {
      Finish(thread.status());
    }
  }

  // Ends the head start.
  JobResult Await() {
    StartAfterHeadStart(0);
    awaited_.Raise();
    while (!finished_.raised()) {
      const absl::Duration left = std::min(job_.deadline - Now(), absl::Hours(1));
      if (left <= absl::ZeroDuration()) return Limits{.deadline = absl::InfinitePast()}.Check();
      SleepFor(left, finished_.token());
    }
    return std::move(result_);
  }

  // Whether working here would change nothing about the result of Await().
  bool Settles(const JobResult& result) {
    thread_ = {};
    const absl::Status status = StatusOf(result);
    return status.ok() || absl::IsDeadlineExceeded(status) || ended_on_purpose_;
  }

  // For when the local run has settled the job.
  void Abandon() {
    thread_ = {};
    if (asked_ && !taken_ && Uptime() - *asked_ >= kTellingSilence) {
      Warn("the workers have not answered; see 'ice status'");
    }
  }

 private:
  void Run(const std::stop_token& stop) {
    SleepFor(kHeadStart, ChildStop(stop, awaited_.token()).token());
    if (stop.stop_requested()) return;
    JobResult result = AskWorkers(stop);
    if (stop.stop_requested()) return;
    const absl::Status status = StatusOf(result);
    if (status.ok() || ended_on_purpose_) {
      local_stop_.request_stop();
    } else if (IsWorthAWarning(status)) {
      Warn(absl::StrCat(status.message(), "; working locally"));
    }
    Finish(std::move(result));
  }

  void Finish(JobResult result) {
    result_ = std::move(result);
    finished_.Raise();
  }

  bool IsWorthAWarning(const absl::Status& failure) const {
    if (flags_.require_cluster || unconfigured_) return false;
    return !absl::IsResourceExhausted(failure) || local_stop_.stop_requested() ||
           job_.overlap == Overlap::kNever;
  }

  JobResult AskWorkers(const std::stop_token& stop) {
    ICE_ASSIGN_OR_RETURN(const ClusterSettings cluster, LoadClusterSettings(flags_));
    unconfigured_ = cluster.empty();
    if (unconfigured_) return absl::UnavailableError(HowToNameACluster());
    asked_ = Uptime();
    const absl::Duration timeout = cluster.connection.peer_timeout;
    absl::Status last_break;
    absl::Duration retry_until = -absl::InfiniteDuration();
    do {
      taken_ = false;
      absl::StatusOr<JobResult> result = Try(cluster, stop);
      if (ended_on_purpose_) return result.status();
      if (taken_ && !result.ok()) {
        last_break = result.status();
        if (++breaks_ == kMostBreaksWithoutDelivery) break;
        retry_until = Uptime() + (flags_.require_cluster ? 2 : 1) * timeout;
      } else if (last_break.ok() || taken_ || !IsOutOfReach(result)) {
        return result.ok() ? *std::move(result) : GaveUp(result.status());
      }
    } while (SleepFor(timeout / kTriesPerPeerTimeout, stop) && Uptime() < retry_until);
    taken_ = true;
    return last_break;
  }

  // A coordinator that has just restarted may have no workers yet.
  static bool IsOutOfReach(const absl::StatusOr<JobResult>& result) {
    return !result.ok() || absl::IsUnavailable(StatusOf(*result));
  }

  absl::StatusOr<JobResult> Try(const ClusterSettings& cluster, const std::stop_token& stop) {
    const JobRequest request = job_.make_request();
    const auto sink = [this](const JobEvent& event) { return Handle(event); };
    ICE_ASSIGN_OR_RETURN(JobResult result, job_.run_remotely(cluster, request, sink, stop));
    if (const absl::Status status = StatusOf(result); absl::IsAborted(status)) {
      ended_on_purpose_ = true;
      return absl::CancelledError(status.message());
    }
    if (CheckResult(request, result).ok()) return result;
    return GaveUp(absl::InternalError("the workers' answer is wrong"));
  }

  absl::Status Handle(const JobEvent& event) {
    if (const auto* warning = std::get_if<Warning>(&event)) {
      Warn(warning->text);
      return absl::OkStatus();
    }
    taken_ = true;
    if (std::holds_alternative<polyomino::Delivery>(event)) breaks_ = 0;
    const auto* started = std::get_if<Started>(&event);
    if (started != nullptr && job_.overlap == Overlap::kUntilTaken &&
        started->threads * kMuchWeaker >= local_threads_) {
      local_stop_.request_stop();
    }
    absl::Status status = job_.sink(event);
    ended_on_purpose_ = !status.ok();
    return status;
  }

  void Warn(const std::string& warning) {
    if (!std::exchange(warned_, true)) job_.sink(Warning{warning}).IgnoreError();
  }

  const ClusterFlags& flags_;
  const ClientJob& job_;
  std::stop_source local_stop_;
  bool started_ = false;
  int local_threads_ = 0;

  // The thread's own while it runs.
  bool unconfigured_ = false;
  std::optional<absl::Duration> asked_;
  bool taken_ = false;             // By the workers, in this try.
  bool ended_on_purpose_ = false;  // By the sink, or by `ice cancel`.
  int breaks_ = 0;
  bool warned_ = false;
  JobResult result_;

  const Flag awaited_;
  const Flag finished_;
  std::jthread thread_;
};

}  // namespace

JobResult RunJob(const ClusterFlags& flags, const ClientJob& job, LocalRun local) {
  const auto alone = [local] { return local({}, [](int /*threads*/) {}); };
  if (flags.local) return alone();
  RemoteRun remote(flags, job);
  if (flags.require_cluster) return remote.Await();

  JobResult here = absl::CancelledError();
  if (job.overlap != Overlap::kNever) {
    here = local(remote.local_stop(), [&](int threads) { remote.StartAfterHeadStart(threads); });
  }
  const bool stopped = absl::IsCancelled(StatusOf(here));
  if (!stopped && !absl::IsResourceExhausted(StatusOf(here))) {
    remote.Abandon();
    return here;
  }
  JobResult there = remote.Await();
  if (remote.Settles(there)) return there;
  return stopped ? alone() : here;
}

}  // namespace ice
