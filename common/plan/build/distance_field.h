#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/board/board.h"

namespace ice::build {

// How many steps each cell is from the nearest of some marked cells, walls ignored. It is kept for
// square tiles, which trades exactness for the time to work it out.
//
// Costs two bytes a tile.
class DistanceField {
 public:
  // Uses the smallest tiles of which at most `most_tiles` cover the board.
  DistanceField(const Board& board, int64_t most_tiles);

  int64_t tiles() const { return std::ssize(distances_); }

  // Marks the bits of `cells`, and no others.
  void Measure(const Board& cells);

  int At(Cell cell) const { return distances_[TileOf(cell)] << shift_; }

 private:
  size_t TileOf(Cell cell) const { return (cell.y >> shift_) * columns_ + (cell.x >> shift_); }

  int shift_ = 0;  // A tile's side is 2 to this power.
  size_t columns_ = 0;
  std::vector<uint16_t> distances_;  // In tiles.
};

}  // namespace ice::build
