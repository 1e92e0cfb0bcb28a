// Random solvable puzzles: scatter bits for one board, and walk from it to the other.

#pragma once

#include <cstdint>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// Uniform over the boards of this size with this many bits, which is at most the area.
Board ScatterBits(int width, int height, int64_t bits, Random& random);

// Given a `solution`, both walks replace it with the moves from the start to the end.

// Makes `moves` moves, each uniform over the legal ones. Returns how many it made, which is fewer
// only when no move is left. Needs at most three times the board's memory again.
int64_t WalkRandomly(Board& board, int64_t moves, Random& random, Moves* solution = nullptr);

// Takes back up to `moves` moves that could have led to the board, so that it ends as the start of
// a solvable puzzle. It stops early when no two bits touch. Prefers stops that keep the walk going
// and that hide the first board. Needs four times the board's memory again.
int64_t WalkBackward(Board& board, int64_t moves, Random& random, Moves* solution = nullptr);

}  // namespace ice
