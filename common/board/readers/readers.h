// A reader for each format of board_file.h, and what they share. Errors do not name the file yet.

#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/input.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"

namespace ice {

// PBM and PGM. It takes what editors and image tools really save: comments, any white space, and
// text or further images after the raster. It refuses further pixels, because they mean that the
// header is wrong.
bool BeginsNetpbm(absl::string_view bytes);
absl::StatusOr<Board> ReadNetpbm(Input& input, MemoryClaim& claim);

absl::StatusOr<Board> ReadPng(Input& input, MemoryClaim& claim);

struct ArtReading {
  absl::StatusOr<Board> board;
  bool may_be_comments = false;  // Every line that was consumed began with '#'.
};

struct WhiteSpace {
  int64_t line_ends = 0;
  int64_t indent = 0;  // The bytes after the last line end.
};

WhiteSpace SkipSpace(Input& input);

// `before` is the white space that was skipped at the start of the file.
ArtReading ReadTextArt(Input& input, WhiteSpace before, MemoryClaim& claim);

// Consumes white space and comments.
void SkipFiller(Input& input);

// An empty board, if its size is within the limits and `claim` can grow by its bytes.
absl::StatusOr<Board> AllocateBoard(int64_t width, int64_t height, MemoryClaim& claim);

// ResourceExhausted, saying that `what` takes too much, unless `claim` can grow by `bytes`.
absl::Status ClaimFor(absl::string_view what, size_t bytes, MemoryClaim& claim);

// InvalidArgument: the problem, and a command that converts the image.
absl::Status NeedsConverting(absl::string_view problem);
absl::Status NotBlackOrWhite(Cell pixel);

}  // namespace ice
