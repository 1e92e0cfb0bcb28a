#include "coordinator/team.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/byte_size.h"
#include "common/base/waiting.h"
#include "common/cluster/net/headroom.h"

namespace ice {
namespace {

// A warning is one line; `ice status` has the rest.
constexpr size_t kMostProblemsListed = 3;

std::string ProblemOf(const Endpoint& endpoint, absl::string_view cause) {
  return absl::StrCat(endpoint.ToString(), " (", cause, ")");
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
  if (roll.empty()) return absl::UnavailableError("no worker has joined the coordinator");

  const std::scoped_lock lock(mutex_);
  std::vector<Member> members;
  std::vector<std::string> problems;
  std::vector<std::string> news;
  for (auto& [endpoint, info] : roll) {
    if (info.ok() && records_[info->id].failures < kMostFailures) {
      members.push_back({std::move(endpoint), *std::move(info)});
      continue;
    }
    problems.push_back(
        ProblemOf(endpoint, info.ok() ? records_[info->id].cause : info.status().message()));
    if (warned_about_.insert(endpoint).second) news.push_back(problems.back());
  }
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
  record.cause = std::string(cause.message());
  if (warned_about_.insert(member.endpoint).second) {
    warn_((IsCallersShortage(cause) ? "short of resources, going on without worker "
                                    : "lost worker ") +
          ProblemOf(member.endpoint, record.cause));
  }
}

}  // namespace ice
