#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "common/base/limits.h"
#include "common/base/memory_budget.h"
#include "common/search/host/outbox.h"
#include "common/search/host/partition_map.h"
#include "common/search/space/dead_ends.h"
#include "common/search/space/estimator.h"
#include "common/search/space/problem.h"
#include "common/search/store/pages.h"
#include "common/search/store/recent_keys.h"
#include "common/search/store/store.h"

namespace ice {

// What the lanes of one host work on, under one map.
struct LaneContext {
  const Problem& problem;
  PositionStore& store;
  const SpaceBudget& space;
  std::shared_ptr<const PartitionMap> map;
  size_t seat = 0;
};

// One thread's way into a host's store. It sorts keys into a bin for each segment and each other
// host. A full bin is inserted under one lock with its cache misses overlapped, or is packed and
// sent, so threads and workers differ only in that last step.
//
// Costs about 300 KiB once the store has split, and up to 32 MiB in a long search. Not thread-safe.
class Lane {
 public:
  struct Tally {
    int64_t generated = 0;
    int64_t sent = 0;
    int64_t accepted = 0;
  };

  explicit Lane(LaneContext context);

  const LaneContext& context() const { return context_; }

  // Begins work on keys with this side and stamp. Keys of other hosts go to `outbox`; without one
  // they are an error. The first error of any call is kept, and makes the rest do nothing.
  void Open(Side side, Stamp stamp, Outbox* outbox);

  // Takes up to `count` positions from the frontier and routes their successors. Returns how many.
  // It checks `limits` every few hundred words, since one wide position can take long.
  size_t Expand(size_t count, const Limits& limits);

  // Routes successors that another host has sent.
  void Accept(std::span<uint64_t> keys);

  // Adds visited keys to a frontier.
  absl::Status Enqueue(Side side, Stamp stamp, KeyList keys);

  bool ok() const { return status_.ok(); }

  // Empties the bins.
  absl::StatusOr<Tally> Close();

 private:
  // The content of a bin whose segment was busy.
  struct Backlog {
    size_t segment;
    Key keys;
  };

  absl::Status PrepareBins();
  void GrowBins(size_t total_words);
  KeyList DropDeadEnds(std::span<uint64_t> keys);
  void Route(std::span<uint64_t> keys);
  template <typename Words, typename BinChooser>
  void FillBins(std::span<uint64_t> keys, Words words, BinChooser bin_of);
  void Empty(size_t bin);
  bool TryInsert(size_t segment, std::span<uint64_t> keys);
  void Insert(size_t segment, std::span<uint64_t> keys);
  void ClearBacklog(size_t most_left);
  void NoteAdded(const absl::StatusOr<KeyList>& added);
  void Send(size_t host, std::span<uint64_t> keys);

  const LaneContext context_;
  const Problem& problem_;
  PositionStore& store_;
  const size_t words_;
  const bool owns_all_;
  const std::vector<uint16_t> host_bins_;

  Side side_ = Side::kForward;
  Stamp stamp_ = 0;
  Outbox* outbox_ = nullptr;
  absl::Status status_;
  Tally tally_;
  int64_t routed_ever_ = 0;

  MemoryClaim claim_;
  std::unique_ptr<Stepper> stepper_;
  Estimator estimator_;
  std::vector<uint64_t> inputs_;
  std::vector<Estimate> estimates_;
  Difference difference_;
  DeadEnds::Changes changes_;

  Pages bins_;  // The segments', then the hosts'.
  size_t bin_words_ = 0;
  std::vector<uint32_t> fills_;  // In words, by bin.
  std::vector<Backlog> backlog_;
  BySide<RecentKeys> recent_;
};

}  // namespace ice
