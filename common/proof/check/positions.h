#pragma once

#include <span>

#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/proof/check/hull.h"
#include "common/proof/check/lines.h"
#include "common/proof/check/region.h"
#include "common/proof/check/window.h"

namespace ice::check {

// What earlier steps have shown about every solution.
struct Knowledge {
  const Hull& hull;
  const Region* region;  // Null when no slide has been deleted.
  std::span<const Window> tables;
};

// Reads a set of positions that holds one end of the puzzle, and requires that it lacks the other
// and that no solution can leave it, forward from the start or backward from the end.
//
// A set that is too large for `memory` is taken in portions, and read twice for each.
void CheckPositions(const Puzzle& puzzle, const Knowledge& known, Lines& lines,
                    MemoryBudget& memory);

}  // namespace ice::check
