#pragma once

#include "common/board/board.h"
#include "common/proof/find/refutation.h"

namespace ice {

// Drops the steps of a window proof's chain that its conclusion does not need: most of them, as a
// rule. It redoes the steps that deleted slides, which takes less time than finding them did, and
// then spends up to about 2 ms on trying to do without each of the rest.
//
// Any other refutation comes back as it is. So does one that does not hold for this puzzle.
Refutation Trim(const Puzzle& puzzle, Refutation why);

}  // namespace ice
