#pragma once

#include <cstdint>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/plan/build/blueprint.h"

namespace ice::build {

// How hard it is for a backward front to get rid of a bit on each cell, once the blueprint's bits
// stand. A haul takes a bit away from a cell of tier 0. One on a higher tier first needs a prop:
// a bit that is put on a cell only to be the blocker that a haul lacks. A prop of a lower tier
// will do, so a lone bit on open ice walks down the tiers, a cell at a time.
//
// Slides drift toward crowds, so tiers are low there and high on the outskirts. They are only an
// estimate, which pretends that no prop is ever in the way.
//
// Costs two bytes a cell, and up to nine more while they are worked out.
class Tiers {
 public:
  static constexpr int kHopeless = UINT16_MAX;

  // A bit can end on a loose cell or on one of the `shortages`. Most of those will soon be filled,
  // so only the part of the board that slides from nearly all of them reach counts as tier 0.
  Tiers(const Blueprint& blueprint, const Board& shortages, Random& random);

  int At(Cell cell) const { return tiers_[size_t{1} * cell.y * width_ + cell.x]; }

 private:
  int width_;
  std::vector<uint16_t> tiers_;
};

}  // namespace ice::build
