#pragma once

#include <optional>

#include "common/board/board.h"

namespace ice {

// The hull's counterpart backward in time: the cells that can hold a bit in a position from which
// `end` is reached. Nothing when that leaves every cell possible.
//
// A move ends with two bits side by side in the line that it ran along. So call a line open when
// two neighbouring cells of it are origins; the origins are the end's cells and those of the open
// lines. Thin drawings, such as lettering, may open only a sparse grid.
//
// Takes a few passes over the board's words.
std::optional<Board> Origins(const Board& end);

}  // namespace ice
