#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "common/base/spill_file.h"
#include "common/search/host/crew.h"
#include "common/search/host/host.h"
#include "common/search/host/lane.h"
#include "common/search/space/problem.h"
#include "common/search/store/space_budget.h"
#include "common/search/store/store.h"

namespace ice {

// The one implementation of SearchHost: a store of positions, and a lane for each thread that works
// on it.
class PartitionedHost final : public SearchHost {
 public:
  // `spill_file` may be null. Hosts that share one are taken to share their memory too, and to take
  // turns. A host with peers must call Split() before anything else.
  PartitionedHost(std::shared_ptr<const Problem> problem, int seat, MemoryBudget& memory,
                  std::shared_ptr<SpillFile> spill_file);

  // Cuts the store into segments, unless that has been done. Threads and messages need them.
  absl::Status Split();

  // Visits the problem's roots. For a sole host, in place of Import().
  absl::Status PlantRoots();

  absl::Status Place(Placement placement) override;
  absl::StatusOr<HostReport> Play(const RoundOrder& order, const Limits& limits,
                                  const KeySender& send) override;
  absl::Status Accept(absl::string_view message) override;
  absl::StatusOr<std::vector<Stamp>> Lookup(Side side, absl::string_view keys) override;
  absl::Status Export(Selection selection, ShardSink sink) override;
  absl::Status Import(absl::string_view shard, const KeySender& send) override;

 private:
  using LaneUser = absl::FunctionRef<absl::Status(Lane&, Outbox*)>;

  bool OutgrowsOneSegment();
  absl::Status SplitAndSettle(const Limits& limits);

  // The three kinds of round. Errors are recorded.
  void Expand(const RoundOrder& order, const Limits& limits, const KeySender& send,
              HostReport& report);
  void Settle(int64_t quota, const Limits& limits);
  void MoveOut(const KeySender& send);

  // These follow a round.
  absl::Status MakeRoomForOthers();
  void Describe(HostReport& report);

  // Lends `use` an open lane, with an outbox if `send` is given, and adds its tally to the totals.
  // Returns what it has recorded.
  absl::Status WithLane(Side side, Stamp stamp, const KeySender* send, LaneUser use);
  absl::Status UseLane(Side side, Stamp stamp, const KeySender* send, LaneUser use);

  // Keeps the first error, and returns that from then on.
  absl::Status Record(const absl::Status& status);
  Lane::Tally totals();

  const std::shared_ptr<const Problem> problem_;
  const int seat_;
  const std::shared_ptr<SpillFile> spill_file_;
  const SpaceBudget space_;
  PositionStore store_;

  std::mutex turn_;  // Held by every call but Accept().
  int64_t expanded_ = 0;
  BySide<int64_t> expected_;  // Its share of the positions at the last placement.
  bool must_move_ = false;
  bool settles_alone_ = false;  // Memory has proved too short for several segments at once.
  Crew crew_;

  std::mutex mutex_;  // Guards the rest.
  std::shared_ptr<const PartitionMap> map_;
  std::vector<std::unique_ptr<Lane>> idle_lanes_;
  Lane::Tally totals_;
  absl::Status failure_;
};

}  // namespace ice
