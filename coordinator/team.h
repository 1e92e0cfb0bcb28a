#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/cluster/net/endpoint.h"
#include "common/cluster/net/worker_info.h"
#include "coordinator/roster.h"

namespace ice {

// A worker that answered a roll call.
struct Member {
  Endpoint endpoint;
  WorkerInfo info;
};

// ResourceExhausted, with the worker's name and its memory limit before the cause.
absl::Status ExhaustedOn(const Member& member, absl::string_view cause);

// Where `from` can reach `to`: where `to` advertises, or else where the coordinator does, unless
// that is the coordinator's loopback and `from` is on another machine.
Endpoint RouteBetween(const Member& from, const Member& to);

// Optional. Told the members after each roll call.
using RollHook = std::function<void(std::span<const Member>)>;

// The workers of one job, and what they have done wrong in it. Thread-safe.
class Team {
 public:
  // A connection may break now and then. But a worker that answers roll
  // calls and fails its work must not hold the job up for ever.
  static constexpr int kMostFailures = 3;

  // `warn` is told once about each worker that is unusable or lost, one call at a time. A worker
  // that was present is lost whether a roll call or its work is the first to fail.
  Team(const Roster& roster, std::function<void(const std::string&)> warn, RollHook on_roll = {});

  // The workers that answer now and are not dismissed. Unavailable, with the reasons, when there is
  // none.
  absl::StatusOr<std::vector<Member>> CallRoll(const std::stop_token& stop);

  // What the last successful CallRoll() returned.
  std::vector<Member> Present();

  bool IsDismissed(const Member& member);

  // Notes that a worker failed. After kMostFailures it is dismissed, until it restarts. Failures
  // just after this process was suspended are not the worker's fault, and do not count.
  void NoteFailure(const Member& member, const absl::Status& cause, int failures = 1);

 private:
  struct Record {
    int failures = 0;
    std::string cause;
  };

  // These need the mutex.
  void WarnOfLosses(std::span<const RollEntry> roll);
  void WarnOfLoss(const Member& member, const absl::Status& cause);

  const Roster& roster_;
  const std::function<void(const std::string&)> warn_;
  const RollHook on_roll_;
  std::mutex mutex_;
  std::map<uint64_t, Record> records_;  // By the worker's id.
  std::vector<Member> present_;
  std::set<Endpoint> has_answered_;
  std::set<Endpoint> warned_about_;
};

}  // namespace ice
