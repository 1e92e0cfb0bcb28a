// Puzzles that are solvable because a random walk joins their boards.

#pragma once

#include <cstdint>
#include <variant>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

struct RandomStart {
  int width = 0;
  int height = 0;
  int64_t bits = 0;  // At most the area.
};

struct GivenStart {
  Board board;
};

struct GivenEnd {
  Board board;
};

// What a puzzle is made from. A given board is never changed.
using Material = std::variant<RandomStart, GivenStart, GivenEnd>;

int64_t CountBits(const Material& material);

struct Walk {
  Puzzle puzzle;
  int64_t moves = 0;  // Fewer than were asked for if the bits got stuck.
};

// Walks forward from a start, or backward from an end. Tries again if the boards come out equal.
// Given a `solution`, it replaces that with the moves from the start to the end.
Walk MakeWalk(const Material& material, int64_t moves, Random& random, Moves* solution = nullptr);

// A length of walk that takes nearly every bit away from where it was.
int64_t MovesToScatter(const Material& material);

}  // namespace ice
