#include "common/plan/frame.h"

#include <utility>

#include "common/plan/draft/for_each_cell.h"

namespace ice {

Rectangle RimBehind(const Board& board, Direction direction) {
  const int x = direction == Direction::kWest ? board.width() - 1 : 0;
  const int y = direction == Direction::kNorth ? board.height() - 1 : 0;
  return IsHorizontal(direction) ? Rectangle{x, y, 1, board.height()}
                                 : Rectangle{x, y, board.width(), 1};
}

int CountBitsOfLine(const Board& board, Rectangle line) {
  int bits = 0;
  ForEachCell(line, [&](Cell cell) { bits += board.Has(cell) ? 1 : 0; });
  return bits;
}

Board FrameOf(const Puzzle& puzzle) {
  Board frame(puzzle.end.width(), puzzle.end.height());
  for (const Direction direction : kDirections) {
    const Rectangle line = RimBehind(frame, direction);
    if (CountBitsOfLine(puzzle.end, line) == line.width * line.height) {
      ForEachCell(line, [&](Cell cell) { frame.Set(cell); });
    }
  }
  return std::move(frame) & puzzle.start;
}

int64_t CountFreeBits(const Puzzle& puzzle) {
  return puzzle.start.CountBits() - FrameOf(puzzle).CountBits();
}

}  // namespace ice
