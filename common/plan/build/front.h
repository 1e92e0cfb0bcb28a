#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/board/indexed_board.h"
#include "common/board/move.h"

namespace ice::build {

// One end of a solution under construction: a position, and the shifts that have led to it. The
// puzzle is solved when the forward front, which begins at the start, and the backward front, which
// begins at the end, hold the same position.
//
// A forward shift is a slide. A backward shift undoes one, and has far more freedom: a bit that
// touches a blocker may go to any free cell on its other side.
//
// Costs 16 bytes a shift.
class Front {
 public:
  enum class Way : uint8_t { kForward, kBackward };

  Front(Way way, Board board, MemoryBudget& memory)
      : way_(way), position_(std::move(board), memory), shifts_memory_(memory) {}

  Way way() const { return way_; }
  const Board& board() const { return position_.board(); }
  size_t shifts() const { return shifts_.size(); }

  // False for a cell off the board.
  bool Has(Cell cell) const { return board().Contains(cell) && board().Has(cell); }

  std::optional<Cell> NearestBit(Cell cell, Direction direction) {
    return position_.NearestBit(cell, direction);
  }

  // Moves a bit along its row or column, if the rules allow that.
  [[nodiscard]] bool TryShift(Cell from, Cell to);

  // The same for a shift that is known to be allowed, or to go nowhere. Returns `to`.
  Cell Shift(Cell from, Cell to);

  // Takes back all but the first `shifts`.
  void Rewind(size_t shifts);

  // Claims the memory of the shifts so far, and of some more. False when the budget lacks it.
  [[nodiscard]] bool ClaimMemory();

  // Appends the shifts as moves, in the order in which they are played, and forgets them.
  void DrainInto(Moves& moves);

 private:
  Way way_;
  IndexedBoard position_;
  std::deque<Slide> shifts_;
  MemoryClaim shifts_memory_;
};

}  // namespace ice::build
