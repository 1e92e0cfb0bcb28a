// Random solvable puzzles: scatter bits for the start, and walk from it to the end.

#pragma once

#include <cstdint>

#include "common/base/random.h"
#include "common/board/board.h"

namespace ice {

// Uniform over the boards of this size with this many bits, which is at most the area.
Board ScatterBits(int width, int height, int64_t bits, Random& random);

// Makes `moves` moves, each uniform over the legal ones. Returns how many it made, which is fewer
// only when no move is left. Needs at most three times the board's memory again.
int64_t WalkRandomly(Board& board, int64_t moves, Random& random);

}  // namespace ice
