// Boards as Portable Bitmap files, plain (P1) or raw (P4). A black pixel is a bit.
//
// The reader takes what editors and image tools really save: comments, any white space, byte order
// marks, UTF-16, and text after the raster. It refuses further pixels, because they mean that the
// header is wrong. It streams, so it needs the board's memory and a small buffer.
//
// Errors name the file and the cause. They are InvalidArgument, NotFound for a file that cannot be
// read, or ResourceExhausted when `claim`, which grows by the board's bytes, cannot grow.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"

namespace ice {

// `path` is a file, a pipe, or "-" for standard input.
absl::StatusOr<Board> ReadPbm(const std::string& path, MemoryClaim* claim = nullptr);

// Boards of different sizes are an error.
absl::StatusOr<Puzzle> ReadPuzzle(const std::string& start_path, const std::string& end_path,
                                  MemoryClaim* claim = nullptr);

// Errors call the bytes `name`.
absl::StatusOr<Board> ParsePbm(absl::string_view bytes, absl::string_view name,
                               MemoryClaim* claim = nullptr);

// The assignment's layout: "P1 5 3", then a line for each row with a space between the pixels.
std::string FormatPbm(const Board& board);

// Streams FormatPbm() to a file, or to standard output for "-". A failure is DataLoss.
absl::Status WritePbm(const Board& board, const std::string& path);

}  // namespace ice
