// The pixels that follow the header of a PBM or PGM file. Each reader also checks that no further
// pixels follow.

#pragma once

#include "absl/status/status.h"
#include "common/base/input.h"
#include "common/board/board.h"
#include "common/board/readers/pixels.h"
#include "common/board/readers/raw_raster.h"

namespace ice {

struct RasterSize {
  int width = 0;
  int height = 0;
};

// Each fills an empty board.
absl::Status ReadPlainBits(Input& input, Board& board);
absl::Status ReadRawBits(RawRaster& raster, Board& board);

// `white` is the level of white, from the header.
absl::Status ReadPlainGreys(Input& input, RasterSize size, int white, PixelSink& sink);
absl::Status ReadRawGreys(RawRaster& raster, RasterSize size, int white, PixelSink& sink);

constexpr size_t BytesOfRawGrey(int white) { return white > 0xFF ? 2 : 1; }

absl::Status TooFewPixels(RasterSize size, Cell missing);
absl::Status TooManyPixels(RasterSize size);

}  // namespace ice
