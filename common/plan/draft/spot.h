#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "common/board/board.h"
#include "common/plan/draft/timed_slide.h"

namespace ice {

// Numbers the cells of a board, and those next to it.
class SpotLayout {
 public:
  explicit SpotLayout(const Board& board)
      : width_(board.width()), height_(board.height()), steps_{-stride(), 1, stride(), -1} {}

  size_t size() const { return static_cast<size_t>(stride()) * (height_ + 2); }

  Spot SpotOf(Cell cell) const { return (cell.y + 1) * stride() + cell.x + 1; }
  Cell CellOf(Spot spot) const { return {spot % stride() - 1, spot / stride() - 1}; }
  int StepOf(Direction direction) const { return steps_[static_cast<int>(direction)]; }
  int StepAcross(Direction direction) const { return IsHorizontal(direction) ? stride() : 1; }

  // In steps.
  int Distance(Spot a, Spot b) const {
    return std::abs(a % stride() - b % stride()) + std::abs(a / stride() - b / stride());
  }

  // Whether the cell is in an outermost row or column.
  bool OnRim(Cell cell) const {
    return cell.x == 0 || cell.y == 0 || cell.x == width_ - 1 || cell.y == height_ - 1;
  }

  // Calls `visit(Spot, Role)` for each cell of a slide, from the origin to the blocker.
  template <typename Instant, typename Visitor>
  void ForEachSpot(const TimedSlide<Instant>& slide, Visitor visit) const {
    const int step = StepOf(slide.direction);
    visit(slide.from, kOrigin);
    for (Spot spot = slide.from + step; spot != slide.to; spot += step) visit(spot, kCrossed);
    visit(slide.to, kStop);
    visit(slide.to + step, kBlocker);
  }

 private:
  int stride() const { return width_ + 2; }

  int width_;
  int height_;
  std::array<int, 4> steps_;
};

}  // namespace ice
