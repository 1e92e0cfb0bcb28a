// Boards that give a distributed search something to do.

#pragma once

#include <optional>
#include <vector>

#include "common/base/random.h"
#include "common/base/status_macros.h"
#include "common/board/board.h"
#include "common/search/driver/explore.h"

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

// How many positions can be reached from `start`, or why the search stopped short of them all.
inline absl::StatusOr<int64_t> Explore(const Board& start, const Limits& limits,
                                       const ExploreObserver& on_progress = {},
                                       const SearchStorage& storage = {}) {
  ICE_ASSIGN_OR_RETURN(const Exploration found,
                       ExploreByDepth(start, limits, on_progress, storage));
  ICE_RETURN_IF_ERROR(found.stopped);
  return found.positions();
}

}  // namespace ice
