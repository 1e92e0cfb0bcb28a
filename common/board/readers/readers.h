// A reader for each format of board_file.h, and what they share. Errors do not name the file yet.

#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/input.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/board/readers/pixels.h"

namespace ice {

// These two take what editors and image tools really save: comments, any white space, and text or
// further images after the raster. They refuse further pixels, which mean that the header is wrong.
bool BeginsPbm(Input& input);
bool BeginsPgm(Input& input);
absl::StatusOr<Board> ReadPbm(Input& input, MemoryClaim& claim);
absl::Status ReadPgm(Input& input, MemoryClaim& claim, PixelSink& sink);

absl::Status ReadPng(Input& input, MemoryClaim& claim, PixelSink& sink);

struct ArtReading {
  absl::StatusOr<Board> board;

  // Every line that was consumed began with '#', so they may be the comments above an image.
  bool may_be_comments = false;
};

struct WhiteSpace {
  int64_t line_ends = 0;
  int64_t indent = 0;  // The blanks after the last line end.
};

// Consumes blanks and line ends.
WhiteSpace SkipSpace(Input& input);

// `before` is the white space that was skipped at the start of the file.
ArtReading ReadTextArt(Input& input, WhiteSpace before, MemoryClaim& claim);

// Consumes white space and comments.
void SkipFiller(Input& input);

// An empty board, if its size is within the limits and `claim` can grow by its bytes.
absl::StatusOr<Board> AllocateBoard(int64_t width, int64_t height, MemoryClaim& claim);

// ResourceExhausted, saying that `what` takes too much, unless `claim` can grow by `bytes`.
absl::Status ClaimFor(absl::string_view what, size_t bytes, MemoryClaim& claim);

}  // namespace ice
