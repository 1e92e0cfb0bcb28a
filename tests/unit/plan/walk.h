#pragma once

#include <vector>

#include "common/base/random.h"
#include "common/board/rules.h"

namespace ice {

// A puzzle and the slides that solve it.
struct Walk {
  Puzzle puzzle;
  std::vector<Slide> slides = {};
};

// Shorter than `length` if the bits get stuck.
inline Walk RandomWalk(const Board& start, int length, Random& random) {
  Walk walk = {{start, start}};
  Board& board = walk.puzzle.end;
  for (Moves legal = LegalMoves(board); std::ssize(walk.slides) < length && !legal.empty();
       legal = LegalMoves(board)) {
    const Move move = legal[random.Below(legal.size())];
    walk.slides.push_back({move.from, *MakeMove(board, move)});
  }
  return walk;
}

}  // namespace ice
