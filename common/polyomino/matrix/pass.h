// A row is swept in *passes*, each of which takes every state past a few slots.
//
// A pass leaves the rest of a boundary as it is, so states that differ there never meet in it
// (Jensen). Sorted by that rest, the states fall into *shards* that go through the pass
// independently: one after another from a disk, or side by side on threads and machines. A shard
// falls into *buckets* in the same way, which fit a processor's cache.
//
// The sorting never affects the counts. Equal states that land in different buckets only stay apart
// until a later pass merges them.

#pragma once

#include <cstdint>
#include <vector>

#include "common/polyomino/matrix/strip.h"

namespace ice::polyomino {

struct Pass {
  static constexpr int kMostShards = 1 << 14;

  // A thread gathers states into blocks of up to this size, so that it seldom locks a shard.
  static constexpr size_t kBlockBytes = 4096;

  // Passes are counted from 0. Pass 0 has no states to read: it makes the strip's first ones.
  int number = 0;

  // The slots from `begin` to before `end` of one row.
  int row = 0;
  int begin = 0;
  int end = 0;

  int shards = 1;  // How many its states are divided into.

  friend bool operator==(const Pass&, const Pass&) = default;
};

Pass FirstPass(const Strip& strip);

// The next pass, planned for about `bytes` of packed states and for `threads` in all.
Pass PassAfter(const Pass& pass, const Strip& strip, uint64_t bytes, int threads);

// How many of `threads` are worth starting for `bytes` of packed states.
int ThreadsWorthUsing(uint64_t bytes, int threads);

// Whether the pass fits the strip. Check that of one from another process or from a file.
bool IsPassOf(const Strip& strip, const Pass& pass);

// What some shards have come to in a pass.
struct PassResult {
  uint64_t bytes_read = 0;
  std::vector<uint64_t> bytes_written = {};  // For each shard of the next pass.
  CountsBySize pieces = {};                  // The whole pieces whose last row this is.

  uint64_t TotalWritten() const;
  void Add(const PassResult& other);
};

// Tells the shard and the bucket of each boundary that waits for a pass.
class Sorter {
 public:
  Sorter(const Strip& strip, const Pass& pass);

  int ShardOf(const Boundary& boundary) const {
    return static_cast<int>((Hash(boundary) >> 32) * shards_ >> 32);
  }

  uint32_t BucketOf(const Boundary& boundary, uint32_t buckets) const {
    return (Hash(boundary) & UINT32_MAX) * buckets >> 32;
  }

 private:
  // Hashes the squares outside the pass, and which of them are joined to the square before them. A
  // pass seldom changes the latter, and without it the largest buckets would be many times larger.
  uint64_t Hash(const Boundary& boundary) const {
    const uint32_t empty = ~boundary.squares & other_slots_;
    // The sum carries each arc's start past the empty slots, to the next square.
    const uint32_t after_start = ((boundary.arc_starts & other_slots_) << 1) + empty;
    const uint64_t joined = after_start & boundary.arc_ends & other_slots_;
    uint64_t hash = ((joined << 32 | empty) + (boundary.walls & other_walls_) * kOdd) * kOdd;
    hash = (hash ^ hash >> 32) * kOdd;
    return hash ^ hash >> 32;
  }

  static constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;

  uint32_t other_slots_ = 0;
  uint16_t other_walls_ = Boundary::kBothWalls;
  uint32_t shards_;
};

}  // namespace ice::polyomino
