// A query's pieces are the leaves of a tree of choices, and a seed names one subtree.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/polyomino/farm/batch_result.h"
#include "common/polyomino/farm/work.h"
#include "common/polyomino/matrix/sweep_host.h"

namespace ice::polyomino {

// The branch taken at each fork, from the root down. For a list of blokus pieces the choices are
// each row's length less 1 and its place, and for a table see TableFork. Otherwise the first picks
// a family of the list's class of symmetry, and each other takes (0) or skips (1) an untried cell.
using Seed = std::vector<uint8_t>;

enum class SeedKind {
  kPlain,      // It splits at no cost.
  kSweep,      // Splitting it adds work. It may take any time, and many threads.
  kMustSplit,  // It cannot be grown as it is.
};

SeedKind KindOf(const Query& query, const Seed& seed);

// The most work that a plain seed may hold. It bounds how long cancelling takes and, for a list,
// the memory of one result.
Work MaxSeedWork(const Query& query);

// Even a seed with no work takes microseconds to follow, so a batch is limited in seeds too.
inline constexpr size_t kMaxBatchSeeds = 256;

// The work in each branch of the fork at `seed`. Empty when the seed cannot be split.
std::vector<Work> Branches(const Query& query, const Seed& seed);

// The sweep that a seed of SeedKind::kSweep stands for.
Sweep SweepOf(const Query& query, const Seed& seed);

// Whether the seed is a sweep with more than MaxSeedWork(). Such a seed is a batch by itself.
bool IsLargeSweep(const Query& query, const Seed& seed);

// How far the sweep of a seed has come. One sweep can take hours.
struct SweepProgress {
  Seed seed = {};
  double share = 0;       // Estimated, from 0 to 1.
  bool restored = false;  // Whether that is from a snapshot, and so took no time.
};

using ProgressSink = std::function<void(const SweepProgress&)>;

// The pointers may be null, and must outlive the work.
struct GrowOptions {
  TurnTaker take_turn = TakeTurnAtOnce;

  // Only for sweeps.
  ProgressSink on_progress = [](const SweepProgress&) {};
  SpillFile* spill = nullptr;

  // There is one snapshot for all sweeps, so only one grower at a time may use it. With it, a
  // sweep whose limits fail finishes its pass and is saved.
  SnapshotStore* snapshots = nullptr;
};

// Runs the sweep of a seed of SeedKind::kSweep on `hosts`.
absl::StatusOr<BatchResult> GrowSweep(const Query& query, const Seed& seed, SweepHosts& hosts,
                                      const Limits& limits, const GrowOptions& options);

// Grows seeds to full size, in their order, and checks `limits` as it goes. They may come from
// another machine: InvalidArgument for a bad query, for a seed that is not in its tree, and for
// more than kMaxBatchSeeds or 2 * MaxSeedWork() in the plain ones. Only sweeps use
// limits.threads and limits.memory.
absl::StatusOr<BatchResult> Grow(const Query& query, std::span<const Seed> seeds,
                                 const Limits& limits, const GrowOptions& options = {});

}  // namespace ice::polyomino
