#pragma once

#include <cstdint>

#include "common/board/board.h"

namespace ice {

// The outermost line that a slide in `direction` moves away from.
Rectangle RimBehind(const Board& board, Direction direction);

int CountBitsOfLine(const Board& board, Rectangle line);

// The bits of the outermost rows and columns that are full in the end. They never move: such a line
// has no room to slide in, and no bit can enter it.
Board FrameOf(const Puzzle& puzzle);

// The bits that are not in the frame.
int64_t CountFreeBits(const Puzzle& puzzle);

}  // namespace ice
