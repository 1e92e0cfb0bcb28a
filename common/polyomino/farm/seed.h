// A query's pieces are the leaves of a tree of choices, and a seed names one subtree.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/polyomino/farm/batch_result.h"

namespace ice::polyomino {

// The branch taken at each fork, from the root down. For a list of blokus pieces the choices are
// each row's length less 1 and its place. Otherwise the first picks one of FamiliesOf(query), and
// each other takes (0) or skips (1) an untried cell.
using Seed = std::vector<uint8_t>;

// An estimate of computing time, in units of about a nanosecond. It is the same on every machine.
using Work = double;

// The most work that one seed may hold. It bounds how long cancelling takes and, for a list, the
// memory of one result.
Work MaxSeedWork(const Query& query);

// Even a seed with no work takes microseconds to follow.
inline constexpr size_t kMaxBatchSeeds = 256;

// The work in each branch of the fork at `seed`. Empty when the seed cannot be split.
std::vector<Work> Branches(const Query& query, const Seed& seed);

// Grows seeds to full size, in their order, and checks `limits` before each. They may come from
// another machine: InvalidArgument for a bad query, for a seed that is not in its tree, and for
// more than kMaxBatchSeeds or 2 * MaxSeedWork() in all.
absl::StatusOr<BatchResult> Grow(const Query& query, std::span<const Seed> seeds,
                                 const Limits& limits);

}  // namespace ice::polyomino
