#pragma once

#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// Removes idle moves from a solution: returns to an earlier position, groups of moves that cancel
// out, and detours that one slide can replace. The result is seldom the shortest solution.
//
// Takes one copy of the board and at most a few microseconds a move. A list with an illegal move
// comes back as it is.
Moves Shorten(const Puzzle& puzzle, Moves moves);

}  // namespace ice
