#pragma once

#include <optional>

#include "common/board/board.h"

namespace ice::build {

// A rectangle with a solid wall along each side, in which the printer can turn any picture into any
// other. It has coordinates of its own, in any of the eight orientations: its ceiling is above row
// 0, and its last column is the lane, along which bits travel between the rows.
struct Yard {
  // To begin with, the printer needs this many rows to be empty, except for kFirstPile bits in the
  // corner, which are the start of its pile.
  static constexpr int kFreeRows = 3;
  static constexpr int kFirstPile = 3;

  Cell corner;  // Its (0, 0).
  Direction across = Direction::kEast;
  Direction down = Direction::kSouth;
  int width = 0;
  int height = 0;

  // How many rows the printer works on. The rest are the same in both pictures.
  int rows = height;

  Cell At(int x, int y) const { return Step(Step(corner, across, x), down, y); }
  Rectangle area() const;
};

// The cheapest yard for turning one position into the other. They have walls around `area`, and
// differ only within those. Nothing if it has too few bits or too few free cells.
std::optional<Yard> LayOutYard(Rectangle area, const Board& first, const Board& last);

}  // namespace ice::build
