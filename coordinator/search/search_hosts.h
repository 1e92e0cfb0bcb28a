#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <stop_token>
#include <vector>

#include "absl/status/status.h"
#include "common/search/driver/driven_search.h"
#include "coordinator/job_context.h"
#include "coordinator/search/balancer.h"
#include "coordinator/search/epoch.h"

namespace ice {

// How a search is to use the workers. An epoch that fails changes this for the next. Workers are
// named by their ids.
struct HostPolicy {
  // What the search must have spent for each thread that it has, before it takes another worker.
  // With 0 it takes every worker at once.
  Effort effort_per_thread = 0;

  std::map<uint64_t, absl::Status> failed_disks = {};  // These must not spill, and why.
  std::set<uint64_t> too_small = {};                   // These are left out.
};

// The workers that hold one epoch of a search. It takes on more of them once the search is large
// enough to be worth it, lets go of those that are told to stop, and moves partitions to match. Not
// thread-safe.
class SearchHosts {
 public:
  // The arguments must outlive it.
  SearchHosts(DrivenSearch& search, const JobContext& context, HostPolicy& policy,
              const std::stop_token& stop);

  // Call it first.
  absl::Status HandOver();

  // Call it after each round.
  absl::Status Adjust();

  int threads() const { return balancer_.CountThreads(); }
  std::vector<WorkerStats> Stats() const;

  // Call it after an error. It charges the workers that were at fault, and changes the policy.
  // Returns OK if another epoch may then succeed, and otherwise the error to end the search with.
  absl::Status LearnFrom(const absl::Status& failure);

 private:
  enum class Need : uint8_t { kSpeed, kMemory };

  absl::Status Recruit(Need need);
  std::vector<Member> Candidates() const;
  std::vector<Member> Choose(std::span<const Member> candidates, bool at_least_one) const;
  bool RepaysAnotherWorker(int threads, int hosts) const;
  absl::Status Seat(std::span<const Member> newcomers);
  void PassOver(const Member& member, const absl::Status& why);

  void NoteFailedDisk(const Member& member, const absl::Status& cause);
  bool PlanMoreRoom(int full_seat);
  absl::Status Explain(const absl::Status& out_of_memory) const;

  bool RetireLeavers();
  absl::Status Rebalance();
  absl::Status Deal(bool with_locality);
  absl::Status Install(PartitionMap map);
  int64_t Bytes() const;

  DrivenSearch& search_;
  const JobContext& context_;
  HostPolicy& policy_;
  const std::stop_token stop_;
  const std::unique_ptr<Epoch> epoch_;
  std::vector<Member> members_;  // By seat.
  std::set<uint64_t> tried_;     // The ids of the workers that were offered a seat.
  absl::Status last_refusal_ = absl::UnavailableError("no usable worker");
  bool lost_newcomer_ = false;
  bool must_restart_ = false;  // For a reason that the epoch does not know of.
  Balancer balancer_;
  PartitionMap map_;

  int hosts_at_deal_ = 0;
  int slow_checks_ = 0;  // In a row.
  int64_t positions_at_move_ = 0;
  Effort next_growth_ = 0;
  Effort next_speed_check_ = 0;
};

}  // namespace ice
