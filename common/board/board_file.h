// Reads boards as people have them. The content tells the format, whatever the file is called:
//
//   PBM, plain (P1) or raw (P4)
//   PGM (P2, P5) and PNG, of two colours, or of one on a transparent ground
//   text art, a line of '#' and '.' for each row
//
// A black pixel is a bit, or else the darker or only colour. Reading streams, so a PBM file needs
// the board's memory and a buffer; the other formats need that memory twice.
//
// Errors name the file and the cause. They are InvalidArgument, NotFound for a file that cannot be
// read, or ResourceExhausted when `claim`, which grows by the board's bytes, cannot grow.

#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/input.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/board/grey_image.h"

namespace ice {

// `path` is a file, a pipe, or "-" for standard input.
absl::StatusOr<Board> ReadBoard(const std::string& path, MemoryClaim* claim = nullptr);

// Boards of different sizes are an error.
absl::StatusOr<Puzzle> ReadPuzzle(const std::string& start_path, const std::string& end_path,
                                  MemoryClaim* claim = nullptr);

// Errors call the bytes `name`.
absl::StatusOr<Board> ParseBoard(absl::string_view bytes, absl::string_view name,
                                 MemoryClaim* claim = nullptr);

// InvalidArgument, naming both files, unless their boards have one size.
absl::Status CheckSameSize(const Puzzle& puzzle, const std::string& start_path,
                           const std::string& end_path);

struct Picture {
  GreyImage greys;
  std::optional<Board> board;  // What ReadBoard() would give, unless it would refuse the colours.
};

// The same formats with any colours. `claim` grows by a little over two bytes for each pixel.
absl::StatusOr<Picture> ReadPicture(Input& input, MemoryClaim& claim);

}  // namespace ice
