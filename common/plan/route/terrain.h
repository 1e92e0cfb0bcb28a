#pragma once

#include <cstdint>

#include "common/board/board.h"
#include "common/plan/draft/rim_quota.h"
#include "common/plan/draft/spot.h"
#include "common/plan/draft/zeroed_array.h"

namespace ice {

// Where a plan may slide: the hull, less the bits that it holds still. Costs a byte per cell.
class Terrain {
 public:
  // `still` is part of both the start and the end. The puzzle and the hull must outlive the
  // terrain. Call LayRow() for each row before anything else.
  Terrain(const Puzzle& puzzle, const Board& hull, Board still);

  void LayRow(int y);

  // Takes the cells around a zone out of play, so that no slide within it can reach beyond, and
  // puts them back. Other threads may meanwhile use cells that are further away.
  void Fence(Rectangle zone);
  void Unfence(Rectangle zone);

  const Puzzle& puzzle() const { return puzzle_; }
  const SpotLayout& layout() const { return layout_; }

  // The share of the cells that hold a bit that may move.
  float density() const { return density_; }

  bool IsIce(Spot spot) const { return ground_[spot] >= Ground::kIce; }
  bool IsStill(Spot spot) const { return ground_[spot] == Ground::kStill; }
  bool CanBlock(Spot spot) const { return ground_[spot] >= Ground::kStill; }

  // Ice that has a bit both in the start and in the end.
  bool IsSettled(Spot spot) const { return ground_[spot] == Ground::kSettled; }

  // Whether the slide takes a bit out of an outermost row or column.
  bool LeavesRim(Spot from, Direction direction) const {
    return ground_[from - layout_.StepOf(direction)] == Ground::kOffBoard;
  }

  // Whether a solution has any such slide.
  bool RimHasSpares(Direction direction) const { return rim_quota_.Left(direction) > 0; }

 private:
  enum class Ground : uint8_t { kOffBoard, kOutOfPlay, kStill, kIce, kSettled };

  Ground GroundAt(Cell cell) const;

  const Puzzle& puzzle_;
  const Board& hull_;
  const Board still_;
  const SpotLayout layout_;
  ZeroedArray<Ground> ground_;
  const RimQuota rim_quota_;
  const float density_;
};

}  // namespace ice
