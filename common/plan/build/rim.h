// No bit enters the rim, which is the board's outermost rows and columns. So a bit that the end has
// there and the start has not must have slid along its line, and hauls, which mend one cell at a
// time, can leave such a line beyond repair. The builder settles these lines first.

#pragma once

#include <optional>

#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/plan/build/blueprint.h"
#include "common/plan/build/front.h"

namespace ice::build {

// A blueprint that adds bits to `line` of `position` until it has as many as that of `start`, on
// cells such that slides along the line lead from the start's line to it. It adds none if the start
// has a bit wherever `position` does there. Nothing if no choice of cells will do.
std::optional<Blueprint> RefillRim(const Board& start, const Board& position, Rectangle line);

// Undoes slides along the line until the backward front has the start's bits there. The front must
// match RefillRim()'s blueprint. False if there are no such slides, or no memory for them.
[[nodiscard]] bool SlideRim(const Board& start, Front& front, Rectangle line, MemoryBudget& memory);

}  // namespace ice::build
