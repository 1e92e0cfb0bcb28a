#pragma once

#include <vector>

#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

using Slides = std::vector<Slide>;

// A stretch of a solution, with the box of the board in which it happens. Any other slides that
// leave the box the same can take its place. Cells count from the box's corner.
struct Patch {
  // No chain of slides in a patch, each sharing a cell with the next, is longer than this.
  static constexpr int kMaxDepth = 44;

  Board start;  // What the box holds when the stretch begins.
  Slides slides;
};

// Calls `visit(Cell)` for each cell that a slide involves, from its origin to its blocker.
template <typename Visitor>
void ForEachCellOf(Slide slide, Visitor visit) {
  const Cell step = Step({0, 0}, slide.direction());
  for (Cell cell = slide.from; cell != slide.to; cell = cell + step) visit(cell);
  visit(slide.to);
  visit(slide.to + step);
}

}  // namespace ice
