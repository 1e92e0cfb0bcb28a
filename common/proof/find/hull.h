// Where bits can ever be.
//
// A sliding bit stops between its old cell and its blocker. So no bit leaves the hull: the cells of
// a position, closed under filling the span of each row and each column. The hull falls into
// connected groups that share no row and no column.
//
// Both functions take a few passes over the board's words, whatever the shape of the hull.

#pragma once

#include <vector>

#include "common/board/board.h"
#include "common/board/geometry.h"

namespace ice {

Board Hull(const Board& board);

// The bounding box of each group of the hull, from top to bottom.
std::vector<Rectangle> GroupBoxes(const Board& board);

}  // namespace ice
