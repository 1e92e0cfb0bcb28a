#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/board/board.h"
#include "common/board/move.h"
#include "common/proof/find/chain.h"

namespace ice {

// The patterns that a few cells can show on the way from the start to the end.
struct WindowTable {
  std::vector<Cell> cells;       // At most 16. Cell i is bit i of a pattern.
  std::vector<uint64_t> viable;  // Bit p % 64 of word p / 64: pattern p may occur in a solution.
};

// What holds for every solution of one puzzle. Ignoring any of it is sound, only slower. Plain
// data, so that it can be sent to workers. Slides and tables may name cells that are not
// changeable.
struct Pruning {
  // Every other cell stays as it is in the start.
  Board changeable;

  // The only slides that a solution can use, sorted. Absent when they have not been listed.
  std::optional<std::vector<Slide>> slides = {};

  std::vector<WindowTable> windows = {};

  // Why all this holds, for a certificate. A search does not look at it.
  Chain chain = {};
};

}  // namespace ice
