#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "common/board/geometry.h"
#include "common/search/space/space.h"
#include "common/search/store/frontier.h"

namespace ice {

// Guesses how far a position is from the root of the other side. It only orders the frontier, so a
// bad guess costs time and never an answer.
//
// It counts the misplaced bits, and adds for three signs of trouble: cells that no single slide can
// mend, too few bits near an edge, and differing cells that have all differed before with as many
// bits misplaced. Takes time in proportion to the cells that differ. Not thread-safe.
class Estimator {
 public:
  explicit Estimator(Rectangle box) : box_(box), rows_(box.height), columns_(box.width) {}

  Estimate Of(Side side, const Difference& from_target);

 private:
  int CountStranded(const Difference& difference);
  int EdgePenalty(std::span<const Cell> earlier, std::span<const Cell> later) const;
  bool NoteNovelty(Side side, const Difference& difference);

  uint8_t& RowOf(Cell cell) { return rows_[cell.y - box_.y]; }
  uint8_t& ColumnOf(Cell cell) { return columns_[cell.x - box_.x]; }

  const Rectangle box_;
  std::vector<uint8_t> rows_;  // The kinds of difference on each line. All zero between calls.
  std::vector<uint8_t> columns_;
  std::bitset<1 << 15> seen_;  // By a hash of side, number of misplaced bits, and differing cell.
};

}  // namespace ice
