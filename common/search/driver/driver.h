#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/search/driver/search.h"
#include "common/search/host/partition_map.h"
#include "common/search/host/round.h"
#include "common/search/host/transport.h"
#include "common/search/space/problem.h"

namespace ice {

// How far a level has come. A level is the rounds that share a stamp: all positions at one depth,
// or a single round in a best-first search.
enum class LevelPhase : uint8_t {
  kClosed,
  kExpanding,
  kClosing,  // All is expanded, but keys may be deferred or missing from the reports.
};

// All that a driver needs to carry on, between two rounds.
struct DriverState {
  Side side = Side::kForward;
  Stamp stamp = 0;
  LevelPhase phase = LevelPhase::kClosed;
  SearchStats stats = {.frontier = {1, 1}};
  Key farthest = {};  // When counting: the least key of the deepest level. Empty at depth 0.
};

// Decides what each round does, and what the hosts' reports prove. It holds no positions, and does
// not know where the hosts are. Not thread-safe.
class RoundDriver {
 public:
  // The references must outlive the driver.
  RoundDriver(const Problem& problem, const Limits& limits, DriverState state);

  // Runs one round of at most about `effort`.
  absl::StatusOr<SearchResult> RunRound(SearchTransport& transport, Effort effort);

  // Has all deferred keys settled. After it nothing is under way, and the sizes are exact.
  absl::Status Quiesce(SearchTransport& transport);

  // Gives quiet hosts a new map, lets `fill` import shards, has positions moved to their owners,
  // and checks that the hosts then hold as many as the state says.
  absl::Status Place(SearchTransport& transport, const PartitionMap& map,
                     absl::FunctionRef<absl::Status()> fill);

  // From now on rounds cross a network, so each host's quota is kept from being tiny.
  void WidenRounds() { remote_ = true; }

  const DriverState& state() const { return state_; }
  std::span<const HostReport> reports() const { return reports_; }  // Of the last round, by seat.

 private:
  bool by_levels() const { return problem_.goal() != SearchGoal::kAnyMoves; }
  void OpenLevel();
  absl::StatusOr<SearchResult> CloseLevel(const HostReport& total);
  absl::Status NoteDepth(const HostReport& total);
  void OrderExpansion(int hosts, Effort effort);
  void OrderAll(int hosts, RoundKind kind, Effort effort);

  // Runs a round by `orders_`, and returns the sum of the reports with the earliest meeting.
  absl::StatusOr<HostReport> Play(SearchTransport& transport);
  void CountEffort();

  const Problem& problem_;
  const Limits& limits_;
  DriverState state_;
  SearchStats& stats_ = state_.stats;
  PartitionMap map_;
  bool remote_ = false;
  int64_t deferred_ = 0;
  int64_t settled_ = 0;
  bool settling_ = false;
  std::vector<RoundOrder> orders_;
  std::vector<HostReport> reports_;
};

}  // namespace ice
