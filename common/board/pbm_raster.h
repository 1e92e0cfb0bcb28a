// The pixels of a PBM file. For pbm.cc only.

#pragma once

#include "absl/status/status.h"
#include "common/base/input.h"
#include "common/board/board.h"

namespace ice {

// Consumes white space and comments.
void SkipPbmFiller(Input& input);

// Each fills an empty board, and checks that no further pixels follow.
absl::Status ReadPlainRaster(Input& input, Board& board);
absl::Status ReadRawRaster(Input& input, Board& board);

}  // namespace ice
