// Rectangles, and boards as sets of cells.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>

#include "common/base/random.h"
#include "common/board/board.h"

namespace ice::build {

inline int StepsBetween(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

// The cell's place in reading order.
inline size_t IndexOf(Cell cell, const Board& board) {
  return size_t{1} * cell.y * board.width() + cell.x;
}

// A random one of `cells`, which must not be empty.
inline Cell AnyOf(std::span<const Cell> cells, Random& random) {
  return cells[random.Below(static_cast<int>(cells.size()))];
}

inline Rectangle BoundsOf(const Board& board) { return {0, 0, board.width(), board.height()}; }

// `area` with so many lines taken from each side, or added if the number is negative. Here and
// below, a rectangle without cells may have negative sides.
constexpr Rectangle Inset(Rectangle area, int lines) {
  return {area.x + lines, area.y + lines, area.width - 2 * lines, area.height - 2 * lines};
}

constexpr Rectangle Overlap(Rectangle a, Rectangle b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  return {x, y, std::min(a.x + a.width, b.x + b.width) - x,
          std::min(a.y + a.height, b.y + b.height) - y};
}

// The smallest rectangle around the bits. The board must have at least one.
Rectangle BoxAround(const Board& board);

// The cells of `area`, on a board of the size of `like`.
Board CellsOf(Rectangle area, const Board& like);

// The cells that share a side with a bit.
Board NeighboursOf(const Board& board);

}  // namespace ice::build
