// Word-parallel reads and writes on the rows of a board.

#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <span>

#include "common/board/board.h"
#include "common/board/geometry.h"

namespace ice {

// The columns from `first` to `last`, both included. Empty by default.
struct Extent {
  int first = INT_MAX;
  int last = -1;

  bool empty() const { return first > last; }

  friend Extent Join(Extent a, Extent b) {
    return {std::min(a.first, b.first), std::max(a.last, b.last)};
  }
  friend Extent Meet(Extent a, Extent b) {
    return {std::max(a.first, b.first), std::min(a.last, b.last)};
  }
  friend bool operator==(const Extent&, const Extent&) = default;
};

// From the first bit of the row to its last.
Extent ExtentOf(std::span<const uint64_t> row);

// `extent` must be within the row, and not empty.
void FlipExtent(std::span<uint64_t> row, Extent extent);
bool HasBitIn(std::span<const uint64_t> row, Extent extent);

// The 64 cells from `first` eastward, with `first` as bit 0. Cells off the board read as empty.
inline uint64_t WordAt(const Board& board, Cell first) {
  if (first.y < 0 || first.y >= board.height()) return 0;
  const std::span<const uint64_t> row = board.Row(first.y);
  const auto word = [row](int i) { return i >= 0 && i < std::ssize(row) ? row[i] : 0; };
  const int index = first.x >> 6;  // Rounds down, also west of the board.
  const int shift = first.x & 63;
  return shift == 0 ? word(index) : word(index) >> shift | word(index + 1) << (64 - shift);
}

// `box` must lie on the board.
Board Crop(const Board& board, Rectangle box);

}  // namespace ice
