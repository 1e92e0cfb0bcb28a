#pragma once

#include <span>
#include <vector>

#include "common/board/board.h"
#include "common/board/geometry.h"

namespace ice {

struct RankedRectangle {
  int rank = 0;
  Rectangle box;
};

// Ties fall the same way with every standard library, so that a proof repeats.
std::vector<Rectangle> InRisingRank(std::vector<RankedRectangle> ranked);

// The rectangles that hold at most `max_cells` of the `open` cells and cannot grow without holding
// more, in rising order of promise.
//
// `promise` has a number for each cell in reading order, and a rectangle has the sum over its open
// cells. Those without any are left out. Takes time in width x height x height.
std::vector<Rectangle> ChooseWindows(const Board& open, std::span<const int> promise,
                                     int max_cells);

}  // namespace ice
