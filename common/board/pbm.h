// Writes boards as plain Portable Bitmap files, where a black pixel is a bit.

#pragma once

#include <string>

#include "common/base/whole_file.h"
#include "common/board/board.h"

namespace ice {

// The assignment's layout: "P1 5 3", then a line for each row with a space between the pixels.
std::string FormatPbm(const Board& board);

// The same for WriteFile(), a few rows at a time. `board` must outlive the result.
FileToWrite PbmFile(const Board& board, const std::string& path);

}  // namespace ice
