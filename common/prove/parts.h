#pragma once

#include <vector>

#include "common/board/board.h"
#include "common/board/move.h"
#include "common/prove/refutation.h"

namespace ice {

// One group of the start's hull, cut out along its bounding box.
//
// No bit leaves its group, and groups share no row or column, so no bit ever blocks a bit of
// another group. The box holds no foreign bit and keeps every distance. The whole puzzle is thus
// solvable exactly when each part is, and the parts' shortest solutions add up to a shortest one.
struct Part {
  Puzzle puzzle;
  Cell origin;  // Where the part's (0, 0) lies on the whole board.

  Cell OnWholeBoard(Cell cell) const { return {origin.x + cell.x, origin.y + cell.y}; }
  Moves OnWholeBoard(Moves moves) const;
  Refutation OnWholeBoard(Refutation refutation) const;
};

// The parts whose start and end differ, from top to bottom. Together they take no more memory than
// the puzzle, row padding aside.
//
// Bits of the end that lie outside every box belong to no part: call RefuteCheaply first.
std::vector<Part> SplitIntoParts(const Puzzle& puzzle);

}  // namespace ice
