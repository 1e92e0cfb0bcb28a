#include "cli/ice/board_size.h"

#include <limits>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/status_macros.h"
#include "common/board/board.h"
#include "common/program/command_line.h"

namespace ice {

absl::StatusOr<BoardSize> ParseBoardSize(absl::string_view text) {
  constexpr uint64_t kLargest = std::numeric_limits<int64_t>::max();
  const std::pair<std::string, std::string> sides =
      absl::StrSplit(absl::AsciiStrToLower(text), absl::MaxSplits('x', 1));
  const absl::StatusOr<uint64_t> width = ParseWholeNumber(sides.first, 0, kLargest);
  const absl::StatusOr<uint64_t> height = ParseWholeNumber(sides.second, 0, kLargest);
  if (!width.ok() || !height.ok()) {
    return absl::InvalidArgumentError(absl::StrCat("'", text, "' is not a size such as 16x12"));
  }
  ICE_RETURN_IF_ERROR(Board::CheckSize(*width, *height));
  return BoardSize{static_cast<int>(*width), static_cast<int>(*height)};
}

}  // namespace ice
