#pragma once

#include <utility>

#include "common/board/board.h"
#include "common/plan/build/cell_sets.h"

namespace ice::build {

// What a front's position is to become. A flaw is a cell that matters and is not as wanted: a
// surplus if it holds a bit, and a shortage if it lacks one.
struct Blueprint {
  Board bits;   // None of them is loose.
  Board loose;  // The cells that do not matter, which give and take bits. None is on the rim.

  // Asks for `wanted`, but not within `area`.
  static Blueprint Outside(Rectangle area, Board wanted) {
    Board loose = CellsOf(area, wanted);
    return {std::move(wanted) - loose, std::move(loose)};
  }

  Board FlawsOf(const Board& position) const { return (position ^ bits) - loose; }
  bool IsFlawed(Cell cell, const Board& position) const {
    return position.Has(cell) != bits.Has(cell) && !loose.Has(cell);
  }
};

}  // namespace ice::build
