// Impossible puzzles that look solvable: a random walk, with one bit then put on a cell nearby.

#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "cli/generate/nudge.h"
#include "cli/generate/walk.h"
#include "common/base/limits.h"
#include "common/base/random.h"

namespace ice {

// A length of walk that suits MakeNearMiss().
int64_t MovesForNearMiss(const Material& material);

// Tries near misses until the solver proves one impossible. Neither the bit counts nor the hull
// give the result away. It needs a window or a search, unless a few seconds find no such puzzle;
// then one of the other cheap facts may do.
//
// The work is counted and done on one thread, so a seed repeats. ResourceExhausted if nothing is
// found, as on a board with too few positions, or the error of a limit.
absl::StatusOr<NearMiss> MakeNearMiss(const Material& material, int64_t moves, Random& random,
                                      const Limits& limits);

}  // namespace ice
