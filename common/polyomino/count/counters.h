// The ways to count the pieces that a Growth can still become.

#pragma once

#include <cstdint>

#include "common/polyomino/list/growth.h"

namespace ice::polyomino {

// For the family of all fixed pieces: the ways to add `squares`, from 1 to growth.remaining(). The
// last three are counted, not placed.
uint64_t CountFixed(const Growth& growth, int squares);

// For the same family: the pieces of full size without a hole. The last square is counted, and the
// one before it is looked at but not placed.
uint64_t CountFixedWithoutHoles(const Growth& growth);

// For any family: visits each piece and looks for holes if they matter. The symmetric pieces
// number about the square root of all, so this is fast enough for them.
uint64_t CountByVisiting(Growth& growth, bool no_holes);

}  // namespace ice::polyomino
