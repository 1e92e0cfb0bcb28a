// The steps that look only at the two boards. Each fails the check, through Require(), unless
// its claim holds.

#pragma once

#include <cstdint>

#include "common/board/board.h"

namespace ice::check {

// The puzzle within `box`. It is solvable if the whole puzzle is.
Puzzle CutOutPart(const Puzzle& puzzle, Rectangle box);

// Each of these shows that the puzzle is impossible.
void CheckCount(const Puzzle& puzzle, int64_t before, int64_t after);
void CheckHull(const Puzzle& puzzle, Cell bit);
void CheckGain(const Puzzle& puzzle, Rectangle line, int64_t before, int64_t after);
void CheckGaps(const Puzzle& puzzle, Rectangle line);
void CheckBrim(const Puzzle& puzzle, Cell bit);
void CheckLastMove(const Puzzle& puzzle);
void CheckOrigins(const Puzzle& puzzle, Cell bit);

}  // namespace ice::check
