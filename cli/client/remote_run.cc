#include "cli/client/remote_run.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"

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

// A job that brings down ice-remote or its coordinator must not do so for ever.
constexpr int kMostBreaksWithoutDelivery = 16;

// For a job that the workers had taken. The daemons give a typed reason and the facts, and what the
// user should make of them is said here.
absl::Status InUsersWords(const GaveUp& gave_up) {
  const absl::Status& why = gave_up.why;
  if (gave_up.reason == GaveUp::Reason::kEndedByUser) {
    return absl::CancelledError(absl::StrCat("cancelled by ", why.message()));
  }
  if (gave_up.reason == GaveUp::Reason::kOutOfMemory) {
    return {why.code(), absl::StrCat(why.message(),
                                     "; try more workers, or more room for each: "
                                     "--memory-limit or --spill")};
  }
  return why;
}

}  // namespace

void RemoteRun::StartAfterHeadStart(int local_threads) {
  if (std::exchange(started_, true)) return;
  local_threads_ = local_threads;
  auto thread = StartThread([this](const std::stop_token& stop) { Run(stop); });
  if (thread.ok()) {
    thread_ = *std::move(thread);
  } else {
    Finish(thread.status());
  }
}

Verdict RemoteRun::Await() {
  StartAfterHeadStart(0);
  awaited_.Raise();
  while (!finished_.raised()) {
    const absl::Duration left = std::min(job_.deadline - Now(), absl::Hours(1));
    if (left <= absl::ZeroDuration()) return Limits{}.WhyStopped();
    SleepFor(left, finished_.token());
  }
  return std::move(verdict_);
}

bool RemoteRun::Settles(const Verdict& verdict) {
  thread_ = {};
  return StatusOf(verdict).ok() || GaveUpFor(GaveUp::Reason::kTimeLimit, verdict) ||
         ended_on_purpose_;
}

void RemoteRun::Abandon() {
  thread_ = {};
  if (asked_ && !taken_ && Uptime() - *asked_ >= kTellingSilence) {
    Warn("the workers have not answered; see 'ice status'");
  }
}

void RemoteRun::Run(const std::stop_token& stop) {
  SleepFor(kHeadStart, ChildStop(stop, awaited_.token()).token());
  if (stop.stop_requested()) return;
  Verdict verdict = AskWorkers(stop);
  if (stop.stop_requested()) return;
  ended_on_purpose_ |= interruption_.stop_requested();
  const absl::Status status = StatusOf(verdict);
  if (status.ok() || ended_on_purpose_) {
    local_stop_.request_stop();
  } else if (IsWorthAWarning(status)) {
    Warn(absl::StrCat(status.message(), "; working locally"));
  }
  Finish(std::move(verdict));
}

void RemoteRun::Finish(Verdict verdict) {
  verdict_ = std::move(verdict);
  finished_.Raise();
}

bool RemoteRun::IsWorthAWarning(const absl::Status& failure) const {
  if (flags_.require_cluster || unconfigured_) return false;
  return !absl::IsResourceExhausted(failure) || local_stop_.stop_requested() ||
         job_.overlap == Overlap::kNever;
}

Verdict RemoteRun::AskWorkers(const std::stop_token& stop) {
  ICE_ASSIGN_OR_RETURN(const ClusterSettings cluster, LoadClusterSettings(flags_));
  unconfigured_ = cluster.empty();
  if (unconfigured_) return absl::UnavailableError(HowToNameACluster());
  asked_ = Uptime();
  const absl::Duration timeout = cluster.connection.peer_timeout;
  const ChildStop ending(stop, interruption_);
  std::optional<Verdict> last_break;
  absl::Duration retry_until;
  do {
    taken_ = false;
    // A job that saves its work on the workers hears of the interruption over its call.
    Verdict verdict = Try(job_.checkpoint.snapshots != nullptr ? stop : ending.token());
    const bool broken = GaveUpFor(GaveUp::Reason::kConnectionLost, verdict);
    // A coordinator that has just restarted may have no workers yet.
    const bool out_of_reach = broken || GaveUpFor(GaveUp::Reason::kNoWorkers, verdict);
    if (ended_on_purpose_ || (taken_ ? !broken : !(last_break && out_of_reach))) return verdict;
    if (taken_) {
      last_break = std::move(verdict);
      if (++breaks_ == kMostBreaksWithoutDelivery) break;
      retry_until = Uptime() + (flags_.require_cluster ? 2 : 1) * timeout;
    }
  } while (SleepFor(timeout / kTriesPerPeerTimeout, ending.token()) && Uptime() < retry_until);
  taken_ = true;
  return *std::move(last_break);
}

Verdict RemoteRun::Try(const std::stop_token& stop) {
  const JobRequest request = job_.make_request();
  const auto sink = [this](const JobEvent& event) { return Handle(event); };
  Verdict verdict = job_.run_remotely(flags_, request, sink, job_.checkpoint.snapshots, stop);
  if (const auto* gave_up = std::get_if<GaveUp>(&verdict)) {
    ended_on_purpose_ |= gave_up->reason == GaveUp::Reason::kEndedByUser;
    if (!taken_ && !ended_on_purpose_) return verdict;
    return GaveUp(gave_up->reason, InUsersWords(*gave_up));
  }
  const absl::Status checked = job_.check ? job_.check(request, verdict) : absl::OkStatus();
  if (checked.ok()) return verdict;
  return absl::Status(checked.code(),
                      absl::StrCat("the cluster cannot be believed: ", checked.message()));
}

absl::Status RemoteRun::Handle(const JobEvent& event) {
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

void RemoteRun::Warn(const std::string& warning) {
  if (!std::exchange(warned_, true)) job_.sink(Warning{warning}).IgnoreError();
}

}  // namespace ice
