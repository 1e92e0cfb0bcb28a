#pragma once

#include <vector>

#include "common/board/board.h"
#include "common/board/move.h"
#include "common/proof/find/refutation.h"

namespace ice {

// One group of the start's hull, cut out along its bounding box.
//
// No bit leaves its group, and groups share no row or column, so no bit ever blocks a bit of
// another group. The box holds no foreign bit and keeps every distance. The whole puzzle is thus
// solvable exactly when each part is, and the parts' shortest solutions add up to a shortest one.
struct Part {
  Puzzle puzzle;

  // Where its (0, 0) lies on the whole board: once for each group that poses this same puzzle.
  std::vector<Cell> origins;

  Moves OnWholeBoard(Moves moves) const;                 // They are made in each of those groups.
  Refutation OnWholeBoard(Refutation refutation) const;  // It names the first.
};

// The parts whose start and end differ, from top to bottom. No two are equal, which a checkpoint
// relies on: it knows a search by its boards. Together they take no more memory than the puzzle,
// row padding aside.
//
// Bits of the end that lie outside every box belong to no part: call RefuteCheaply first.
std::vector<Part> SplitIntoParts(const Puzzle& puzzle);

}  // namespace ice
