// The pieces that the pictures are made of. Inside a board a length is in cells, elsewhere in
// pixels.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "common/board/board.h"

namespace ice::svg {

// A whole picture around `body`, with the styles that the other functions rely on.
std::string Document(int width, int height, absl::string_view title, absl::string_view body);

// Ice and a grid under `content`, with the top left corner at (`left`, `top`).
std::string Rink(const Board& board, int left, int top, int cell_pixels, absl::string_view content);

// A square on each cell. The style is "end" or "mark".
std::string Squares(std::span<const Cell> cells, absl::string_view style);

// All the bits as one shape, which takes a few bytes for each run of them in a row.
std::string Bitmap(const Board& board);

std::string Bit(Cell cell, absl::string_view animation = "");

// The style is "caption", "note" or "verdict".
std::string Text(int left, int baseline, absl::string_view style, absl::string_view text);

// Breaks at spaces. A longer word gets a line of its own.
std::vector<std::string> WrapWords(absl::string_view text, size_t line_length);

}  // namespace ice::svg
