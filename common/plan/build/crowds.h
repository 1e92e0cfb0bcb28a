// How a board's bits are spread over tiles of 8 by 8 cells.

#pragma once

#include "common/board/board.h"

namespace ice::build {

// The tiles in which `position` has far more bits than `wanted`, less the cells near the rim.
Board CrowdsOf(const Board& position, const Board& wanted);

// Whether the board has light and dark areas, far beyond those of a scatter or a short random walk.
bool IsPicture(const Board& board);

}  // namespace ice::build
