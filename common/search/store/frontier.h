#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/search/space/key.h"
#include "common/search/space/stamp.h"
#include "common/search/store/pages.h"
#include "common/search/store/space_budget.h"

namespace ice {

// Lower is expanded sooner.
using Estimate = uint16_t;

// The positions of one side that wait to be expanded: lowest estimate first, then oldest first.
//
// Keys with the newest stamp are held back until a newer one is named. So a round never expands
// what arrived during it, and rounds that share a stamp expand exactly one level. Keys with stamp 0
// are never held.
//
// Costs little more than the keys' own words. When it spills, each estimate keeps two blocks of
// 64 KiB in memory, even beyond the budget. After an error some keys are lost. Thread-safe.
class Frontier {
 public:
  Frontier(size_t key_words, const SpaceBudget& space) : key_words_(key_words), space_(space) {}

  // `estimates` has one for each key, or is empty in a search that goes by levels.
  absl::Status Push(KeyList keys, std::span<const Estimate> estimates, Stamp stamp);

  // Fills as much of `room` as it can with keys whose stamp is below `stamp`, and returns that
  // part.
  absl::StatusOr<std::span<uint64_t>> Pop(std::span<uint64_t> room, Stamp stamp);

  // How many keys Pop() could return.
  size_t CountReady(Stamp stamp);

  size_t size() const;

  // The least of the held keys that came without estimates, or an empty key.
  Key LeastHeld() const;

  // Writes every block to the spill file. Each comes back when it is needed.
  absl::Status SwapOut();

  // Both show the keys that are not held with stamp 0, and then the rest with theirs, so that
  // pushing them makes an equal frontier. Drain() removes them, and lets others push meanwhile.
  absl::Status ForEach(StampedKeysVisitor visit);
  absl::Status Drain(StampedKeysVisitor visit);

 private:
  struct Block {
    KeyList filled() const { return {pages.At<uint64_t>() + begin, end - begin}; }

    Pages pages;
    size_t begin = 0;  // In words.
    size_t end = 0;
    size_t capacity = 0;
  };

  struct Queue {
    std::list<Block> blocks;
    size_t ready_words = 0;
    size_t held_words = 0;  // At the back.
  };

  void ReleaseBelow(Stamp stamp);
  void NoteLeast(KeyList keys);
  absl::Status Append(Estimate estimate, KeyList keys, bool held);
  absl::Status AddBlock(Queue& queue);
  absl::Status SwapIn(Block& block);

  // Shows the words of `queue` from `begin` to `end`. With `consume`, frees the blocks it passes.
  absl::Status Show(Queue& queue, size_t begin, size_t end, Stamp stamp, bool consume,
                    StampedKeysVisitor visit);
  absl::Status ShowAll(std::vector<Queue>& queues, Stamp newest, bool consume,
                       StampedKeysVisitor visit);

  const size_t key_words_;
  const SpaceBudget& space_;

  mutable std::mutex mutex_;
  std::vector<Queue> queues_;      // By estimate.
  std::vector<Estimate> holding_;  // The queues that have held words.
  size_t lowest_ = 0;              // No queue before it has ready words.
  size_t ready_words_ = 0;
  size_t held_words_ = 0;
  Stamp newest_ = 0;
  Key least_held_;
};

}  // namespace ice
