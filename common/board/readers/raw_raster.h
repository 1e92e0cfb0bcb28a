#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "common/base/input.h"
#include "common/base/memory_budget.h"

namespace ice {

// The bytes of the pixels of a raw PBM or PGM file.
//
// Any byte can be a pixel, so it is not always plain where the header ends. For netpbm's programs
// it ends with one white space, which may be a comment's line end. But netpbm's manual wants
// another white space after such a comment, Windows ends a line with two, and people put comments
// on lines of their own. Such doubtful bytes belong to the header if the file is longer by just
// that much.
//
// It streams, except when there are doubtful bytes: then it holds and claims the whole raster.
class RawRaster {
 public:
  RawRaster(Input& input, MemoryClaim& claim) : input_(input), claim_(claim) {}
  RawRaster(const RawRaster&) = delete;
  RawRaster& operator=(const RawRaster&) = delete;
  ~RawRaster() { claim_.Shrink(held_.size()); }

  // Call it first, with the input at the first of the `doubtful` bytes.
  absl::Status FindStart(size_t raster_bytes, size_t doubtful);

  // Returns how many bytes it read: fewer than fit only at the end of the file.
  size_t Read(std::span<char> to);

  // After the last row: whether more rows seem to follow, rather than text or another image.
  // `padding` marks the bits of a row's last byte that are no pixels.
  bool PixelsFollow(size_t row_bytes, int padding);

 private:
  Input& input_;
  MemoryClaim& claim_;
  std::string held_;
  absl::string_view unread_;  // Of `held_`.
};

}  // namespace ice
