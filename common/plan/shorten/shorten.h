#pragma once

#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// Removes idle moves from a solution: returns to an earlier position, groups of moves that cancel
// out, and detours that one slide can replace. The result is seldom the shortest solution.
//
// Takes one copy of the board, 100 bytes and at most a few microseconds a move, and much less time
// where it finds little. It keeps what it has gained when a limit is reached. A list comes back as
// it is if it has an illegal move, or more than half a million.
Moves Shorten(const Puzzle& puzzle, Moves moves, const Limits& limits = {});

}  // namespace ice
