#pragma once

#include <array>
#include <optional>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/plan/build/site.h"

namespace ice::build {

// Chooses sites for a puzzle. Two opposite walls need a bit of the start at each end, and in a thin
// cloud few lines have those. The other two walls stand between them.
//
// Costs 50 bytes for each row and column.
class SiteFinder {
 public:
  struct Taste {
    bool small = false;  // Prefer a small site, which leaves the printer less to do.
    int chance = 0;      // By about how many lines a wall may miss the best place.
  };

  // The puzzle must outlive the finder.
  explicit SiteFinder(const Puzzle& puzzle);

  std::optional<Site> Find(Taste taste, Random& random) const;

 private:
  struct Line {
    int first_bit = INT32_MAX;  // Of the start.
    int last_bit = -1;
    int inner_bits = 0;  // Those that are not on the rim at either end.
    double hauling = 0;  // About how many shifts its differences take.
  };

  // What each line would cost as a wall: first as the top or left one, and then as the bottom or
  // right one.
  using Costs = std::array<std::vector<double>, 2>;

  struct Choice {
    double cost;
    std::array<int, 2> anchored = {};
    std::array<int, 2> between = {};
  };

  static Costs CostsOf(const std::vector<Line>& lines, int length, Taste taste, Random& random);
  static Choice Choose(const std::vector<Line>& anchored, const Costs& costs,
                       const Costs& costs_between);

  const Puzzle& puzzle_;
  std::vector<Line> rows_;
  std::vector<Line> columns_;
};

}  // namespace ice::build
