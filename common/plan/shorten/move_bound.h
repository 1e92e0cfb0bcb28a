#pragma once

#include <cstdint>

#include "common/board/board.h"

namespace ice {

// No solution of the puzzle has fewer moves than this.
//
// Follow each bit through a solution. It needs a move to change its cell, and two to change both
// its row and its column. So the moves are at least the cost of the cheapest way to pair the
// start's bits with the end's, at 0, 1 or 2 a pair. These costs obey the triangle inequality, so
// some cheapest pairing leaves every bit in place that can stay. Each of the others then costs 2,
// less 1 for each pair in a largest matching of displaced bits with empty targets in their row or
// column.
//
// Takes a few passes over the cells that differ, and about 24 bytes for each.
int64_t MatchingBound(const Puzzle& puzzle);

}  // namespace ice
