// Any two pictures in a yard can be brought to the same pile: full rows under the ceiling, and a
// last row that grows from the side opposite the lane. The start gets there by slides, and the end
// by slides undone. Neither needs a search, and each takes a few shifts for each cell.

#pragma once

#include <vector>

#include "common/plan/build/front.h"
#include "common/plan/build/progress.h"
#include "common/plan/build/yard.h"

namespace ice::build {

// Piles up the yard of a forward front.
class Piler {
 public:
  // The front must outlive the piler.
  Piler(Front& front, const Yard& yard)
      : front_(front), yard_(yard), depths_(yard.width), lengths_(yard.rows) {}

  // Works on one row.
  Progress Advance();

 private:
  void Raise(int y);
  void Pack(int y);
  bool TopUp();

  Front& front_;
  const Yard yard_;
  std::vector<int> depths_;   // The bits under the ceiling, in each column.
  std::vector<int> lengths_;  // The bits against the wall, in each row.
  int raised_ = 0;
  int packed_ = 0;
  int open_row_ = 0;
  int last_row_ = yard_.rows - 1;
};

}  // namespace ice::build
