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

// Asks for the bits of `line` in `position`, and for as many more there as `start` has, on cells
// that slides along the line can bring those to. It asks for no change where `start` has every bit
// of `position`. Nothing when there are no such cells.
std::optional<Blueprint> RefillRim(const Board& start, const Board& position, Rectangle line);

// Makes the line of a backward front, which is refilled, that of `start`.
[[nodiscard]] bool SlideRim(const Board& start, Front& front, Rectangle line, MemoryBudget& memory);

}  // namespace ice::build
