#pragma once

#include <cstdint>
#include <optional>

#include "common/plan/build/blueprint.h"
#include "common/plan/build/front.h"
#include "common/plan/build/progress.h"
#include "common/plan/build/yard.h"

namespace ice::build {

// Piles up the yard of a backward front, a row at a time. Played forward, that prints the picture.
//
// A bit leaves its row by backing away from its neighbour into the lane. There it turns against the
// step, a bit in the lane one row further down, and goes up to the pile. For a bit that has no
// neighbour, one is dropped from the pile, and is the next to leave.
class Printer {
 public:
  // What the front must be brought to first.
  static Blueprint Preparation(const Board& position, const Yard& yard);

  // What to bring it to before that, if the free rows are to be cut from solid bits. A bit enters a
  // flat face only with another behind it, so the last few could not. This frees one row more, and
  // leaves those few in the corner.
  static std::optional<Blueprint> Opening(const Board& position, const Yard& yard);

  // The front must outlive the printer.
  Printer(Front& front, const Yard& yard) : front_(front), yard_(yard), lane_(yard.width - 1) {}

  // Works on one row.
  Progress Advance();

 private:
  bool Has(Cell cell) const { return front_.Has(yard_.At(cell.x, cell.y)); }
  Cell Shift(Cell from, Cell to);
  Cell Slot(int64_t index) const;

  void PlaceStep(int y);
  void ClearRow(int y);
  void RetireStep(int y);
  void Drop(Cell to);
  void PutAway(Cell bit);
  void PassOn(Cell bit, Cell to);

  // Cells are in the yard's coordinates.
  Front& front_;
  const Yard yard_;
  const int lane_;
  int64_t piled_ = Yard::kFirstPile;
  int row_ = Yard::kFreeRows;
};

}  // namespace ice::build
