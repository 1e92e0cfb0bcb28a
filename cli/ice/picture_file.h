// The file behind --svg.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "cli/ice/request.h"
#include "common/board/board.h"
#include "common/solver/verdict.h"

namespace ice {

// Refuses, before the work of solving, a puzzle too large to draw or a picture that would replace
// a board. OK when no picture was asked for.
absl::Status CheckPicture(const Request& request, const Puzzle& puzzle);

// `verdict` is Solved or Impossible. A failure is DataLoss.
absl::Status SavePicture(const std::string& path, const Puzzle& puzzle, const Verdict& verdict);

}  // namespace ice
