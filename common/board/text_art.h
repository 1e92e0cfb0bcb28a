#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/board/board.h"

namespace ice {

// Text art has a line for each row, and one of these for each cell.
inline constexpr char kBitInArt = '#';
inline constexpr char kIceInArt = '.';

// Hands the text to `write` in pieces, and stops at its first error.
absl::Status WriteTextArt(const Board& board,
                          absl::FunctionRef<absl::Status(absl::string_view)> write);

}  // namespace ice
