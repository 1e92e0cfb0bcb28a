#pragma once

#include <vector>

#include "common/board/board.h"
#include "common/board/geometry.h"

namespace ice {

// Overlapping rectangles of one size, with sides of at most `max_side` (3 to 62), in which windows
// have a chance: those where the start and the end differ and the hull's edge is near. The most
// differences come first. Takes about one pass over the board's words.
std::vector<Rectangle> ChooseRegions(const Puzzle& puzzle, const Board& hull, int max_side);

}  // namespace ice
