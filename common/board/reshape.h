// Boards made from other boards, for turning a picture into a puzzle.

#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "common/board/board.h"

namespace ice {

// With `margin` cells of ice on every side. InvalidArgument if that is past a board's limits.
absl::StatusOr<Board> WithMargin(const Board& board, int64_t margin);

// Bits for ice, and ice for bits.
Board Inverted(Board board);

// By how much a sprite was enlarged when it was saved: the side of the largest square blocks of
// equal cells that tile the board. It is 1 for a board that is blank, full, or too small to tell.
int EnlargementOf(const Board& board);

}  // namespace ice
