// A row is swept in *stages* of a few slots. A stage leaves the squares in all other slots as they
// are, so states that differ there never meet in it (Jensen). Sorted by those squares, the states
// fall into buckets that fit the cache, and that threads can take through the stage independently.

#pragma once

#include <cstdint>
#include <deque>
#include <mutex>

#include "common/polyomino/matrix/layer.h"

namespace ice::polyomino {

// The slots from `begin` to before `end` of one row.
struct Stage {
  int row;
  int begin;
  int end;
};

// The states that wait for one stage.
template <typename Count>
class Buckets {
 public:
  Buckets(const Stage& stage, size_t expected_states, MemoryBudget& budget)
      : other_slots_(~((1U << stage.end) - (1U << stage.begin))) {
    for (size_t i = 0; i <= expected_states / kBucketStates; ++i) buckets_.emplace_back(budget);
  }

  size_t size() const { return buckets_.size(); }
  Layer<Count>& operator[](size_t bucket) { return buckets_[bucket].layer; }
  const Layer<Count>& operator[](size_t bucket) const { return buckets_[bucket].layer; }

  size_t States() const {
    size_t states = 0;
    for (const Bucket& bucket : buckets_) states += bucket.layer.states().size();
    return states;
  }

  // Thread-safe if all say `shared`. False when the budget is too small.
  [[nodiscard]] bool Add(const State& state, std::span<const Count> counts, bool shared) {
    const uint64_t hash = (state.boundary.squares & other_slots_) * 0x9E3779B97F4A7C15 >> 32;
    Bucket& bucket = buckets_[hash * buckets_.size() >> 32];
    std::unique_lock lock(bucket.mutex, std::defer_lock);
    if (shared) lock.lock();
    return bucket.layer.Add(state, counts);
  }

 private:
  // Smaller buckets stay in a nearer cache; larger ones cost less to make.
  static constexpr size_t kBucketStates = 512;

  struct Bucket {
    explicit Bucket(MemoryBudget& budget) : layer(budget) {}

    std::mutex mutex;
    Layer<Count> layer;
  };

  uint32_t other_slots_;
  std::deque<Bucket> buckets_;
};

}  // namespace ice::polyomino
