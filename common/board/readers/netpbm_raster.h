// The pixels that follow the header of a PBM or PGM file.

#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/base/input.h"
#include "common/board/board.h"

namespace ice {

// One white space ends a raw header. When that is CR and LF comes next, the LF is either a pixel,
// as netpbm has it, or half of a Windows line end. If the header's other lines do not tell, the
// raster's length does.
enum class FirstByte : uint8_t { kPixel, kMayEndTheHeader };

// Each fills an empty board, and checks that no further pixels follow.
absl::Status ReadPlainBits(Input& input, Board& board);
absl::Status ReadRawBits(Input& input, Board& board, FirstByte first_byte);
absl::Status ReadPlainGreys(Input& input, Board& board, int white);
absl::Status ReadRawGreys(Input& input, Board& board, int white);

// Whether what follows a raster is the header of the file's next image.
bool BeginsAnotherImage(absl::string_view rest);

absl::Status TooFewPixels(const Board& board, Cell missing);
absl::Status TooManyPixels(const Board& board);

}  // namespace ice
