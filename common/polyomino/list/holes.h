// How one more square changes the number of holes in a piece. Its eight neighbours decide that.

#pragma once

#include <array>
#include <cstdint>

#include "common/polyomino/list/grid.h"

namespace ice::polyomino {

// A cell's neighbours, clockwise from above: sides at even places and corners at odd ones.
inline constexpr std::array<Cell, 8> kRing = {-kDown, kRight - kDown, kRight,  kRight + kDown,
                                              kDown,  kDown - kRight, -kRight, -kRight - kDown};

// Bit i of `ring` tells whether the piece has neighbour kRing[i]. By Euler's formula the holes are
// 1 - corners + edges - squares, so it is enough to count the corners and edges that are new.
constexpr int HolesAdded(unsigned ring) {
  const unsigned twice_round = ring | ring << 8;
  int holes = -1;
  for (int side = 0; side < 8; side += 2) {
    if ((twice_round >> side & 0b1) == 0) ++holes;
    if ((twice_round >> side & 0b111) == 0) --holes;
  }
  return ring == 0 ? 0 : holes;  // The first square also starts the piece.
}

inline constexpr std::array<int8_t, 256> kHolesAdded = [] {
  std::array<int8_t, 256> table = {};
  for (unsigned ring = 0; ring < table.size(); ++ring) {
    table[ring] = static_cast<int8_t>(HolesAdded(ring));
  }
  return table;
}();

}  // namespace ice::polyomino
