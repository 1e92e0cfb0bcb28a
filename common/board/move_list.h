// Reads and plays what `ice` prints: one move a line, such as "3 0 W", or the word IMPOSSIBLE.

#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/input.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// What `ice-gui` prints when it turns to another puzzle. The lines above it are about other boards.
inline constexpr absl::string_view kAnotherPuzzleLine = "# ice-gui: another puzzle";

enum class Spelling : uint8_t {
  // Case, blanks of any kind, line ends, blank lines and comments from '#' on do not matter.
  // As in what `ice-gui` prints, a line UNDO takes back the last move, and RESET all of them.
  kLenient,
  // The contest's format: exactly the bytes that `ice` would print for this answer.
  kStrict,
};

struct PlayedList {
  bool claims_impossible = false;  // Then no move stands.
  int64_t moves = 0;               // Those that stand: not taken back.

  // Names the first illegal move, even one that was taken back. Playing stops there, so `position`
  // and `slides` are those just before it.
  absl::Status legality = absl::OkStatus();
  std::optional<Move> illegal_move = {};

  Board position = {};

  // The moves that stand, or as many of the last ones as fitted in the memory.
  std::deque<Slide> slides = {};
};

// Plays each line as it is read, so a list of any length needs only a copy of the board.
//
// Errors name the input. A line that is no move is InvalidArgument, wherever it stands.
// ResourceExhausted says that the copy does not fit in `memory`, or that UNDO went back further
// than the moves that did.
absl::StatusOr<PlayedList> PlayMoveList(const Board& start, Input& input,
                                        Spelling spelling = Spelling::kLenient,
                                        MemoryBudget& memory = MemoryBudget::Unlimited());

}  // namespace ice
