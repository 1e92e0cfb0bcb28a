#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/board/geometry.h"

namespace ice {

// A move as the player states it: which bit, and which way.
struct Move {
  Cell from;
  Direction direction = Direction::kNorth;

  friend auto operator<=>(const Move&, const Move&) = default;
};

using Moves = std::vector<Move>;

// A move together with where it stops. The cells differ, and share a row or a column.
struct Slide {
  Cell from;
  Cell to;

  constexpr Direction direction() const {
    if (from.y == to.y) return from.x < to.x ? Direction::kEast : Direction::kWest;
    return from.y < to.y ? Direction::kSouth : Direction::kNorth;
  }
  constexpr Cell blocker() const { return Step(to, direction()); }
  constexpr Move move() const { return {from, direction()}; }

  friend auto operator<=>(const Slide&, const Slide&) = default;
};

// 'N', 'E', 'S' or 'W'.
constexpr char LetterOf(Direction direction) { return "NESW"[static_cast<int>(direction)]; }

// "3 0 W".
std::string FormatMove(Move move);

// One move a line, each ended by a newline.
std::string FormatMoves(std::span<const Move> moves);

}  // namespace ice
