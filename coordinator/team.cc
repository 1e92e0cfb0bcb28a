#include "coordinator/team.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/byte_size.h"
#include "common/base/waiting.h"
#include "common/cluster/net/call_errors.h"

namespace ice {
namespace {

// A warning is one line; `ice status` has the rest.
constexpr size_t kMostProblemsListed = 3;

std::string ProblemOf(const Endpoint& endpoint, absl::string_view cause) {
  return absl::StrCat(endpoint.ToString(), " (", cause, ")");
}

// A worker that has answered in this job had the right token, so a handshake cannot be to blame.
absl::string_view CauseOfLoss(const absl::Status& failure) {
  return IsFailedHandshake(failure) ? "connection lost" : failure.message();
}

std::string ListProblems(std::vector<std::string> problems) {
  if (problems.size() > kMostProblemsListed + 1) {
    problems[kMostProblemsListed] =
        absl::StrCat("and ", problems.size() - kMostProblemsListed, " more");
    problems.resize(kMostProblemsListed + 1);
  }
  return absl::StrJoin(problems, ", ");
}

}  // namespace

int CountThreads(std::span<const Member> members) {
  int threads = 0;
  for (const Member& member : members) threads += member.info.threads;
  return threads;
}

absl::Status NoRoomOn(const Member& member, const absl::Status& cause) {
  const std::string worker = member.endpoint.ToString();
  if (absl::IsDataLoss(cause)) {
    return absl::DataLossError(absl::StrCat("on worker ", worker, ": ", cause.message()));
  }
  return absl::ResourceExhaustedError(absl::StrCat("on worker ", worker, ", which has ",
                                                   FormatByteSize(member.info.memory_limit), ": ",
                                                   cause.message()));
}

Endpoint RouteBetween(const Member& from, const Member& to) {
  if (to.info.advertised) return *to.info.advertised;
  if (to.endpoint.IsLoopback() && !from.endpoint.IsLoopback() && !to.info.host_name.empty()) {
    return {{to.info.host_name, to.endpoint.address.port}};
  }
  return to.endpoint;
}

Team::Team(const Roster& roster, std::function<void(const std::string&)> warn, RollHook on_roll)
    : roster_(roster), warn_(std::move(warn)), on_roll_(std::move(on_roll)) {}

absl::StatusOr<std::vector<Member>> Team::CallRoll(const std::stop_token& stop) {
  while (true) {
    const absl::Duration began = Uptime();
    std::vector<RollEntry> roll = roster_.CallBriskly(stop);
    if (stop.stop_requested()) return absl::CancelledError("cancelled");

    // Answers are out of date after a suspension, a failure, or a roll call that began later.
    const std::scoped_lock lock(mutex_);
    if (HasWokenSince(began) || began < std::max(last_failure_, last_roll_)) continue;
    last_roll_ = began;
    return TakeAttendance(std::move(roll));
  }
}

absl::StatusOr<std::vector<Member>> Team::TakeAttendance(std::vector<RollEntry> roll) {
  WarnOfLosses(roll);
  std::vector<Member> members;
  std::vector<std::string> problems;
  std::vector<std::string> news;
  for (auto& [endpoint, info] : roll) {
    if (info.ok() && records_[info->id].failures < kMostFailures) {
      // One that was late at first can still be lost.
      if (has_answered_.insert(endpoint).second) warned_about_.erase(endpoint);
      members.push_back({std::move(endpoint), *std::move(info)});
      continue;
    }
    absl::string_view cause =
        has_answered_.contains(endpoint) ? CauseOfLoss(info.status()) : info.status().message();
    if (info.ok()) cause = records_[info->id].cause;
    problems.push_back(ProblemOf(endpoint, cause));
    if (warned_about_.insert(endpoint).second) news.push_back(problems.back());
  }
  present_ = members;
  if (roll.empty()) return absl::UnavailableError("no worker has joined the coordinator");
  if (members.empty()) {
    return absl::UnavailableError("no usable worker: " + ListProblems(std::move(problems)));
  }
  if (!news.empty()) {
    warn_(absl::StrCat("going on without ", news.size() == 1 ? "worker " : "workers ",
                       ListProblems(news)));
  }
  if (on_roll_) on_roll_(members);
  return members;
}

std::vector<Member> Team::Present() {
  const std::scoped_lock lock(mutex_);
  return present_;
}

absl::StatusOr<std::vector<Member>> Team::Assemble(const std::stop_token& stop) {
  std::vector<Member> members = Present();
  return members.empty() ? CallRoll(stop) : std::move(members);
}

std::vector<std::shared_ptr<Hire>> Team::HireNewcomers() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Hire>> hires;
  for (const Member& member : present_) {
    std::weak_ptr<Hire>& hire = records_[member.info.id].hire;
    if (hire.expired()) hire = hires.emplace_back(std::make_shared<Hire>(member));
  }
  std::ranges::sort(hires, std::greater(),
                    [](const auto& hire) { return hire->member.info.memory_limit; });
  return hires;
}

bool Team::IsDismissed(const Member& member) {
  const std::scoped_lock lock(mutex_);
  return records_[member.info.id].failures >= kMostFailures;
}

void Team::NoteFailure(const Member& member, const absl::Status& cause, int failures) {
  const std::scoped_lock lock(mutex_);
  Charge(member, cause, failures);
}

void Team::NoteFailure(Hire& hire, const absl::Status& cause) {
  const std::scoped_lock lock(mutex_);
  if (hire.failed.exchange(true)) return;
  records_[hire.member.info.id].hire.reset();
  Charge(hire.member, cause, 1);
}

bool Team::HasFailedSince(absl::Duration time) {
  const std::scoped_lock lock(mutex_);
  return last_failure_ >= time;
}

void Team::Charge(const Member& member, const absl::Status& cause, int failures) {
  last_failure_ = Uptime();
  std::erase_if(present_, [&](const Member& other) { return other.info.id == member.info.id; });
  if (HasWokenSince(last_failure_ - roster_.peer_timeout())) return;
  Record& record = records_[member.info.id];
  record.failures += failures;
  record.cause = std::string(CauseOfLoss(cause));
  WarnOfLoss(member, cause);
}

void Team::WarnOfLosses(std::span<const RollEntry> roll) {
  for (const Member& member : present_) {
    const auto is_member = [&](const RollEntry& entry) {
      return entry.info.ok() && entry.info->id == member.info.id;
    };
    if (std::ranges::any_of(roll, is_member)) continue;
    const auto entry = std::ranges::find(roll, member.endpoint, &RollEntry::endpoint);
    if (entry == roll.end()) {
      WarnOfLoss(member, absl::UnavailableError("it left the pool"));
    } else if (!entry->info.ok()) {
      WarnOfLoss(member, entry->info.status());
    }
  }
}

void Team::WarnOfLoss(const Member& member, const absl::Status& cause) {
  if (!warned_about_.insert(member.endpoint).second) return;
  warn_(
      (IsCallersShortage(cause) ? "short of resources, going on without worker " : "lost worker ") +
      ProblemOf(member.endpoint, CauseOfLoss(cause)));
}

}  // namespace ice
