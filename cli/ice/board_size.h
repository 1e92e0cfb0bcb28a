#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice {

struct BoardSize {
  int width = 0;
  int height = 0;
};

// The value of --size, such as "16x12", if it is within a board's limits.
absl::StatusOr<BoardSize> ParseBoardSize(absl::string_view text);

}  // namespace ice
