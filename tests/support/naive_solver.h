// The oracle: breadth-first search over strings. It prunes nothing and shares no rule with the
// product, so it is only for puzzles with up to a million or so positions.

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/board/board.h"

namespace ice {

class NaiveSolver {
 public:
  // Visits every position that can be reached from `start`.
  explicit NaiveSolver(const Board& start);

  // The start included.
  size_t CountPositions() const { return distances_.size(); }

  // In order of distance from the start.
  std::vector<Board> Positions() const;

  // Nothing when `end` cannot be reached.
  std::optional<int> FewestMoves(const Board& end) const;

 private:
  int width_;
  int height_;
  std::vector<std::string> queue_;
  std::unordered_map<std::string, int> distances_;
};

}  // namespace ice
