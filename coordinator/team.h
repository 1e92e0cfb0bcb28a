#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/cluster/net/endpoint.h"
#include "common/cluster/net/worker_info.h"
#include "coordinator/roster.h"

namespace ice {

// A worker that answered a roll call.
struct Member {
  Endpoint endpoint;
  WorkerInfo info;
};

// A member that takes the job's tasks. Its runners share this, and it lasts until one of them fails
// or the last has gone.
struct Hire {
  explicit Hire(Member who) : member(std::move(who)) {}

  const Member member;
  std::atomic<bool> failed = false;
};

int CountThreads(std::span<const Member> members);

// Names the worker in an error of its disk, which is DataLoss, or else of its memory.
absl::Status NoRoomOn(const Member& member, const absl::Status& cause);

// Where `from` can reach `to`: where `to` advertises, or else where the coordinator does, unless
// that is the coordinator's loopback and `from` is on another machine.
Endpoint RouteBetween(const Member& from, const Member& to);

// Optional. Told the members after each roll call.
using RollHook = std::function<void(std::span<const Member>)>;

// The workers of one job, and what they have done wrong in it. RunClusterJob() calls the roll at
// intervals, so every kind of job finds its newcomers among those that are present. Thread-safe.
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

  // Those of the last roll call that have not failed since.
  std::vector<Member> Present();

  // Present(), or if that is nobody, CallRoll().
  absl::StatusOr<std::vector<Member>> Assemble(const std::stop_token& stop);

  // Hires those that are present and not hired, the ones with the most memory first.
  std::vector<std::shared_ptr<Hire>> HireNewcomers();

  bool IsDismissed(const Member& member);

  // Notes that a worker failed. After kMostFailures it is dismissed, until it restarts. Failures
  // just after this process was suspended are not the worker's fault, and do not count.
  void NoteFailure(const Member& member, const absl::Status& cause, int failures = 1);

  // The same, once for a hire however many of its runners fail.
  void NoteFailure(Hire& hire, const absl::Status& cause);

  // Whether a worker has failed since Uptime() was `time`, so that another try may do better.
  bool HasFailedSince(absl::Duration time);

 private:
  struct Record {
    int failures = 0;
    std::string cause;
    std::weak_ptr<Hire> hire;
  };

  // These need the mutex.
  absl::StatusOr<std::vector<Member>> TakeAttendance(std::vector<RollEntry> roll);
  void Charge(const Member& member, const absl::Status& cause, int failures);
  void WarnOfLosses(std::span<const RollEntry> roll);
  void WarnOfLoss(const Member& member, const absl::Status& cause);

  const Roster& roster_;
  const std::function<void(const std::string&)> warn_;
  const RollHook on_roll_;
  std::mutex mutex_;
  std::map<uint64_t, Record> records_;  // By the worker's id.
  std::vector<Member> present_;
  absl::Duration last_roll_ = -absl::InfiniteDuration();  // When it began.
  absl::Duration last_failure_ = -absl::InfiniteDuration();
  std::set<Endpoint> has_answered_;
  std::set<Endpoint> warned_about_;
};

}  // namespace ice
