#pragma once

#include "common/board/board.h"

namespace ice {

// The least set of cells that holds the end and is closed under undoing a move, found one cell at a
// time and straight from the rules. Shares no reasoning about lines with the product.
Board NaiveOrigins(const Board& end);

}  // namespace ice
