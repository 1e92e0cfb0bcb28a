// Reads what `ice` prints: one move a line, such as "3 0 W", or the word IMPOSSIBLE. As in what
// `ice-gui` prints, a line UNDO takes back the last move, and RESET takes back all of them.
//
// Case, spacing, line ends, blank lines, comments from '#' on and byte order marks do not matter.
// Any other line is an InvalidArgument error that names the file and the line.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/memory_budget.h"
#include "common/board/move.h"

namespace ice {

struct MoveList {
  Moves moves;
  bool claims_impossible = false;  // Then there are no moves.
};

// `path` is a file, a pipe, or "-" for standard input. `claim` grows with the list, and
// ResourceExhausted says that it could not.
absl::StatusOr<MoveList> ReadMoveList(const std::string& path, MemoryClaim* claim = nullptr);

// Errors call the text `name`.
absl::StatusOr<MoveList> ParseMoveList(absl::string_view text, absl::string_view name);

}  // namespace ice
