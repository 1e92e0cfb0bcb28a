#pragma once

#include <cstdint>
#include <optional>

#include "cli/generate/nudge.h"
#include "common/base/random.h"
#include "common/board/board.h"

namespace ice {

// An impossible start for a picture of any size, at the cost of one backward walk.
//
// A picture that is scattered all over the board can nearly always be put together again, with or
// without a nudge. So this keeps the walk behind one of the picture's outermost lines. That line is
// then outermost in the start too, no bit can enter it, and a nudge to one of its bits is fatal.
//
// Nothing if each such line has under three bits, and those lie at an edge of the board.
std::optional<NearMiss> LineTrap(const Board& picture, int64_t moves, Random& random);

}  // namespace ice
