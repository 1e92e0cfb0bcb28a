// Boards that give a distributed search something to do.

#pragma once

#include <optional>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"

namespace ice {

Board BoardWithThousandsOfPositions();
Board BoardWithTensOfThousandsOfPositions();
Board BoardWithAMillionPositions();  // Too many for the naive solver.

// Solvable, but no search or count of it will ever end.
Puzzle PuzzleBeyondSearch();

struct SearchCase {
  Puzzle puzzle;
  std::optional<int> fewest_moves;  // By the naive solver. Nothing when it is impossible.
};

// By turns solvable and impossible. The cheap facts decide none of them.
std::vector<SearchCase> MakeSearchCases(int count, Random& random);

}  // namespace ice
