// Reads boards as people have them. The content tells the format, whatever the file is called:
//
//   PBM, plain (P1) or raw (P4)
//   PGM (P2, P5) and PNG, when every pixel is black or white; transparent is white
//   text art, a line of '#' and '.' for each row
//
// A black pixel is a bit. Reading streams, so it needs the board's memory and a buffer; text art,
// which has no header, needs that memory twice.
//
// Errors name the file and the cause. They are InvalidArgument, NotFound for a file that cannot be
// read, or ResourceExhausted when `claim`, which grows by the board's bytes, cannot grow.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"

namespace ice {

// `path` is a file, a pipe, or "-" for standard input.
absl::StatusOr<Board> ReadBoard(const std::string& path, MemoryClaim* claim = nullptr);

// Boards of different sizes are an error.
absl::StatusOr<Puzzle> ReadPuzzle(const std::string& start_path, const std::string& end_path,
                                  MemoryClaim* claim = nullptr);

// Errors call the bytes `name`.
absl::StatusOr<Board> ParseBoard(absl::string_view bytes, absl::string_view name,
                                 MemoryClaim* claim = nullptr);

}  // namespace ice
