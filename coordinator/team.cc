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

absl::Status ExhaustedOn(const Member& member, absl::string_view cause) {
  return absl::ResourceExhaustedError(
      absl::StrCat("on worker ", member.endpoint.ToString(), ", which has ",
                   FormatByteSize(member.info.memory_limit), ": ", cause));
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
  const absl::Duration began = Uptime();
  std::vector<RollEntry> roll = roster_.CallBriskly(stop);
  if (HasWokenSince(began)) return CallRoll(stop);
  if (stop.stop_requested()) return absl::CancelledError("cancelled");

  const std::scoped_lock lock(mutex_);
  WarnOfLosses(roll);
  std::vector<Member> members;
  std::vector<std::string> problems;
  std::vector<std::string> news;
  for (auto& [endpoint, info] : roll) {
    if (info.ok() && records_[info->id].failures < kMostFailures) {
      has_answered_.insert(endpoint);
      members.push_back({std::move(endpoint), *std::move(info)});
      continue;
    }
    absl::string_view cause =
        has_answered_.contains(endpoint) ? CauseOfLoss(info.status()) : info.status().message();
    if (info.ok()) cause = records_[info->id].cause;
    problems.push_back(ProblemOf(endpoint, cause));
    if (warned_about_.insert(endpoint).second) news.push_back(problems.back());
  }
  if (roll.empty()) return absl::UnavailableError("no worker has joined the coordinator");
  if (members.empty()) {
    return absl::UnavailableError("no usable worker: " + ListProblems(std::move(problems)));
  }
  if (!news.empty()) {
    warn_(absl::StrCat("going on without ", news.size() == 1 ? "worker " : "workers ",
                       ListProblems(news)));
  }
  if (on_roll_) on_roll_(members);
  return present_ = std::move(members);
}

std::vector<Member> Team::Present() {
  const std::scoped_lock lock(mutex_);
  return present_;
}

bool Team::IsDismissed(const Member& member) {
  const std::scoped_lock lock(mutex_);
  return records_[member.info.id].failures >= kMostFailures;
}

void Team::NoteFailure(const Member& member, const absl::Status& cause, int failures) {
  if (HasWokenSince(Uptime() - roster_.peer_timeout())) return;
  const std::scoped_lock lock(mutex_);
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
