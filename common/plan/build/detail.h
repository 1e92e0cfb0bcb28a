#pragma once

#include <optional>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/plan/build/blueprint.h"
#include "common/plan/build/front.h"

namespace ice::build {

// A small puzzle cut from around a flaw that no haul mends, for the planners to solve. Its end is
// what the backward front holds there. In its start that flaw is gone, and another cell nearby
// gives or takes the bit. That cell is picked by chance, so the puzzle may well be impossible.
struct Detail {
  Puzzle puzzle;
  Cell corner;  // Where its (0, 0) lies on the board.

  // Cuts a detail around one of the position's flaws, of which there must be some. Nothing if no
  // cell near that flaw could give or take the bit.
  static std::optional<Detail> Cut(const Board& position, const Blueprint& blueprint,
                                   Random& random);

  // Undoes a solution on the front that it was cut from.
  void Undo(const Moves& solution, Front& front) const;
};

}  // namespace ice::build
