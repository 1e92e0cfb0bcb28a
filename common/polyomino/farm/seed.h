// A query's pieces are the leaves of a tree of choices, and a seed names one subtree.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/polyomino/farm/batch_result.h"
#include "common/polyomino/farm/work.h"
#include "common/polyomino/matrix/sweeper.h"

namespace ice::polyomino {

// The branch taken at each fork, from the root down. For a list of blokus pieces the choices are
// each row's length less 1 and its place, and for a table see TableFork. Otherwise the first picks
// a family of the list's class of symmetry, and each other takes (0) or skips (1) an untried cell.
using Seed = std::vector<uint8_t>;

enum class SeedKind {
  kPlain,      // It splits at no cost.
  kSweep,      // Its branches hold more work than it does. It may take any time, and many threads.
  kMustSplit,  // It cannot be grown as it is.
};

SeedKind KindOf(const Query& query, const Seed& seed);

// The most work that a plain seed may hold. It bounds how long cancelling takes and, for a list,
// the memory of one result.
Work MaxSeedWork(const Query& query);

// Even a seed with no work takes microseconds to follow.
inline constexpr size_t kMaxBatchSeeds = 256;

// The work in each branch of the fork at `seed`. Empty when the seed cannot be split.
std::vector<Work> Branches(const Query& query, const Seed& seed);

// What the caller of Grow() may want to do meanwhile. All are called on its thread.
struct GrowHooks {
  // Runs some hundredths of a second of the work, or nothing if the limits have failed.
  std::function<void(absl::FunctionRef<void()>)> take_turn = [](absl::FunctionRef<void()> turn) {
    turn();
  };

  // Hears of the work that sweeps have done.
  std::function<void(Work)> on_swept = [](Work) {};

  // The first may restore a sweep that the second has saved. An error ends the batch.
  std::function<absl::Status(Sweeper&)> before_sweep = [](Sweeper&) { return absl::OkStatus(); };
  std::function<absl::Status(const Sweeper&, bool goes_on)> after_turn = [](const Sweeper&, bool) {
    return absl::OkStatus();
  };
};

// Grows seeds to full size, in their order, and checks `limits` as it goes. They may come from
// another machine: InvalidArgument for a bad query, for a seed that is not in its tree, and for
// more than kMaxBatchSeeds or 2 * MaxSeedWork() in the plain ones. Only sweeps use
// limits.threads and limits.memory.
absl::StatusOr<BatchResult> Grow(const Query& query, std::span<const Seed> seeds,
                                 const Limits& limits, const GrowHooks& hooks = {});

}  // namespace ice::polyomino
