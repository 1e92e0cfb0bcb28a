#pragma once

#include <optional>
#include <vector>

#include "common/board/board.h"

namespace ice::build {

// A stretch of a row or a column that is to be filled with bits. Slides can only lengthen a wall
// from its ends inward, so both of those must hold a bit already: its anchors.
struct Wall {
  Cell first;
  Direction along = Direction::kEast;  // East or south.
  int length = 0;
  Direction outward = Direction::kNorth;

  Cell At(int place) const { return Step(first, along, place); }
  Rectangle cells() const {
    return {first.x, first.y, IsHorizontal(along) ? length : 1, IsHorizontal(along) ? 1 : length};
  }
};

// A rectangle to wall in, so that the printer can work there.
struct Site {
  // A smaller one has no room for the printer.
  static constexpr int kLeastSide = 5;

  Rectangle area;

  // Those that the start lacks, in the order in which to build them. Some may lie further out than
  // the area's own, over bits of the end that are close to the rim: it is easier to cover those
  // than to haul them away.
  std::vector<Wall> walls = {};

  // Nothing if the area's walls cannot all be anchored: at bits of the start, or at each other.
  static std::optional<Site> Around(Rectangle area, const Puzzle& puzzle);
};

// The line just outside that side of the rectangle.
Rectangle LineBeside(Rectangle area, Direction side);

bool IsFull(const Board& board, Rectangle line);

}  // namespace ice::build
