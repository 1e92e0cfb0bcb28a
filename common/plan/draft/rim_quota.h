#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include "common/board/board.h"
#include "common/plan/frame.h"

namespace ice {

// How many more bits a draft may take out of each line of the rim: the outermost rows and columns.
//
// No bit can enter such a line, since nothing would stop it there. So a solution takes out exactly
// the bits that the line has to spare, and no slide can make up for one too many. A line is named
// by the direction in which bits leave it.
//
// Threads may share a quota. Two that spend its last bit at once overdraw it, which leaves a flaw
// that stays until one of the slides is removed.
class RimQuota {
 public:
  explicit RimQuota(const Puzzle& puzzle)
      : last_{puzzle.start.width() - 1, puzzle.start.height() - 1} {
    for (const Direction direction : kDirections) {
      const Rectangle line = RimBehind(puzzle.start, direction);
      Refund(direction, CountBitsOfLine(puzzle.start, line) - CountBitsOfLine(puzzle.end, line));
    }
  }

  int Left(Direction direction) const {
    return left_[static_cast<int>(direction)].load(std::memory_order_relaxed);
  }

  // Negative `bits` are spent.
  void Refund(Direction direction, int bits) {
    left_[static_cast<int>(direction)].fetch_add(bits, std::memory_order_relaxed);
  }

  // Whether a bit may go from one cell to the other.
  bool Allows(Cell from, Cell to) const {
    return std::ranges::none_of(kDirections, [&](Direction line) {
      return IsIn(line, from) && !IsIn(line, to) && Left(line) <= 0;
    });
  }

  // Counts a bit that goes from one cell to the other, or a slide between them that is taken back.
  void Transfer(Cell from, Cell to) {
    for (const Direction line : kDirections) {
      if (IsIn(line, from) != IsIn(line, to)) Refund(line, IsIn(line, to) ? +1 : -1);
    }
  }

 private:
  bool IsIn(Direction line, Cell cell) const {
    const std::array in = {cell.y == last_.y, cell.x == 0, cell.y == 0, cell.x == last_.x};
    return in[static_cast<int>(line)];
  }

  const Cell last_;
  std::array<std::atomic<int>, kDirections.size()> left_ = {};
};

}  // namespace ice
