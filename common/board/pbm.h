// Writes boards as plain Portable Bitmap files, where a black pixel is a bit.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "common/base/whole_file.h"
#include "common/board/board.h"

namespace ice {

// The assignment's layout: "P1 5 3", then a line for each row with a space between the pixels.
std::string FormatPbm(const Board& board);

// FormatPbm() for WriteFiles(), which `board` must outlive.
FileToWrite PbmFile(const Board& board, const std::string& path);

// Streams FormatPbm() to a file, or to standard output for "-". A failure is DataLoss.
absl::Status WritePbm(const Board& board, const std::string& path);

}  // namespace ice
