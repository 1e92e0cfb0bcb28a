#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <mutex>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "common/base/memory_budget.h"
#include "common/search/host/round.h"
#include "common/search/space/key.h"
#include "common/search/store/pages.h"

namespace ice {

// Lower is expanded sooner.
using Estimate = uint16_t;

// The positions of one side that wait to be expanded: lowest estimate first, then oldest first.
//
// Keys with the newest stamp are held back until a newer one is named. So a round never expands
// what arrived during it, and rounds that share a stamp expand exactly one level.
//
// Costs little more than the keys' own words. Thread-safe.
class Frontier {
 public:
  Frontier(size_t key_words, MemoryBudget& memory) : key_words_(key_words), memory_(memory) {}

  // `estimates` has one for each key, or is empty for all 0. False when memory ran out, and some
  // keys are lost.
  [[nodiscard]] bool Push(KeyList keys, std::span<const Estimate> estimates, Stamp stamp);

  // Fills as much of `room` as it can with keys whose stamp is below `stamp`, and returns that
  // part.
  std::span<uint64_t> Pop(std::span<uint64_t> room, Stamp stamp);

  // How many keys Pop() could return.
  size_t CountReady(Stamp stamp);

  size_t size() const;

  void ForEach(absl::FunctionRef<void(KeyList)> visit) const;

 private:
  struct Block {
    Pages pages;
    std::span<uint64_t> filled;
    size_t spare_words = 0;
  };

  struct Queue {
    std::list<Block> blocks;
    size_t ready_words = 0;
    size_t held_words = 0;  // At the back.
  };

  void ReleaseBelow(Stamp stamp);
  bool Append(Estimate estimate, KeyList keys);
  bool AddBlock(Queue& queue);

  const size_t key_words_;
  MemoryBudget& memory_;

  mutable std::mutex mutex_;
  std::vector<Queue> queues_;      // By estimate.
  std::vector<Estimate> holding_;  // The queues that have held words.
  size_t lowest_ = 0;              // No queue before it has ready words.
  size_t ready_words_ = 0;
  size_t held_words_ = 0;
  Stamp newest_ = 0;
};

}  // namespace ice
