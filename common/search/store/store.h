#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/search/host/round.h"
#include "common/search/space/key.h"
#include "common/search/space/problem.h"
#include "common/search/store/frontier.h"
#include "common/search/store/visited_table.h"

namespace ice {

// The positions that one host owns. Both sides' visited sets are cut into the same partitions, each
// under one lock, so whichever side comes second to a position sees the meeting.
//
// It starts as a single partition, which costs next to nothing to set up. Thread-safe, but for
// Split().
class PositionStore {
 public:
  PositionStore(const Problem& problem, MemoryBudget& memory);

  // 1, or kPartitions after Split().
  size_t partitions() const { return partitions_.size(); }
  size_t PartitionFor(KeyView key) const { return PartitionOf(HashKey(key)) % partitions(); }

  absl::Status Split();

  // Marks keys of one partition as visited. Returns the new ones, moved to the front of `keys`.
  absl::StatusOr<KeyList> Visit(size_t partition, Side side, std::span<uint64_t> keys, Stamp stamp);

  Stamp StampOf(Side side, KeyView key);
  void ForEachVisited(Side side, absl::FunctionRef<void(KeyView, Stamp)> visit);

  Frontier& frontier(Side side) { return side == Side::kForward ? forward_ : backward_; }

  // Fills in the sizes and the meeting.
  void Describe(HostReport& report);

 private:
  struct alignas(64) Partition {
    std::mutex mutex;
    BySide<std::unique_ptr<VisitedTable>> visited;
  };

  std::vector<Partition> NewPartitions(size_t count) const;
  void NoteMeeting(KeyView key, Stamp stamp);

  const Problem& problem_;
  MemoryBudget& memory_;
  std::vector<Partition> partitions_;
  Frontier forward_;
  Frontier backward_;

  std::mutex meeting_mutex_;
  std::optional<Meeting> meeting_;
};

}  // namespace ice
