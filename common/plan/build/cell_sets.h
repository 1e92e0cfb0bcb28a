// Boards as sets of cells.

#pragma once

#include <cstddef>
#include <span>

#include "common/base/random.h"
#include "common/board/board.h"

namespace ice::build {

// The cell's place in reading order.
inline size_t IndexOf(Cell cell, const Board& board) {
  return size_t{1} * cell.y * board.width() + cell.x;
}

// A random one of `cells`, which must not be empty.
inline Cell AnyOf(std::span<const Cell> cells, Random& random) {
  return cells[random.Below(static_cast<int>(cells.size()))];
}

inline Rectangle BoundsOf(const Board& board) { return {0, 0, board.width(), board.height()}; }

// The smallest rectangle around the bits. The board must have at least one.
Rectangle BoxAround(const Board& board);

// The cells of `area`, on a board of the size of `like`.
Board CellsOf(Rectangle area, const Board& like);

// The cells that share a side with a bit.
Board NeighboursOf(const Board& board);

}  // namespace ice::build
