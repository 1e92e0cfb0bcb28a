// What can happen within one row or column.
//
// Bits in a line keep their order. A slide along it carries the whole gap in front of the bit to
// the bit's other side, where it joins the gap there. So gaps keep their order too, merge but never
// split, and stay for good once they are outside the first or the last bit.

#pragma once

#include <optional>
#include <variant>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/proof/find/refutation.h"

namespace ice {

// A row or a column, or a stretch of one. It runs east or south.
struct Line {
  Cell first;
  Direction direction = Direction::kEast;
  int length = 0;
};

// For a line that bits may leave but cannot enter, and whose slides stay within it. Linear time.
std::optional<Refutation> RefuteClosedLine(const Puzzle& puzzle, Line line);

inline bool IsLine(const Puzzle& puzzle) {
  return puzzle.start.width() == 1 || puzzle.start.height() == 1;
}

// Decides a puzzle that IsLine, with the fewest moves, in time linear in the line and the answer.
// The answer can be quadratic in the line, and the whole board may hold `copies` of the line. So
// `answers` first grows by what all those moves will take until they are printed. ResourceExhausted
// if it cannot.
absl::StatusOr<std::variant<Moves, Refutation>> SolveLine(const Puzzle& puzzle, size_t copies,
                                                          MemoryClaim& answers);

}  // namespace ice
