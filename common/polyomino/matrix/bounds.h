// The fewest squares that a partly built piece still needs. A bound that is too high undercounts in
// silence, so each has its proof here and its switch for the tests.
//
// Columns run across the sweep's rows, so a step changes the row and the column by one each. Depths
// count rows from the old one: an old square on the boundary has depth 0, and a new one depth 1.
//
// The proofs use one fact: a tree on the grid has at least as many edges as its bounding box, in
// the grid's own x and y, is wide plus high. Along the boundary x only rises and y only falls, so
// the gaps between its squares have boxes that share no x and no y.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "common/polyomino/matrix/boundary.h"

namespace ice::polyomino {

// Which needs a sweep prunes by. The counts are the same with any.
struct Bounds {
  bool bridges = true;
  bool walls = true;
  bool height = true;
};

// The cheapest way to join a boundary's components.
//
// Squares that join two of the boundary's pay for the box of every gap between them, a square for
// each column inside it. So the cost is that of a minimum spanning tree over the gaps. The gaps
// directly under one arc form a cycle with it, and the tree has all but the widest of each cycle.
struct Bridges {
  int squares = 0;

  // The greatest depth in the box of a gap of the tree, or of a square: a bridge can sag that far
  // at no cost. Another tree gains no more depth than it costs squares.
  int depth = 0;
};

// The boundary has a square, and its first `new_slots` slots are new.
inline Bridges BridgesOf(const Boundary& boundary, int new_slots) {
  // A gap is twice its squares, plus 1 if it is all old: of two that cost alike, that sags less.
  // So 1 is no gap at all.
  constexpr int kOutside = UINT8_MAX;
  std::array<int, Boundary::kSlots> widest;  // So far, under each arc that is open.
  widest[0] = kOutside;
  int open = 0;
  int slot = boundary.First();
  Bridges bridges = {0, static_cast<int>(slot < new_slots)};
  for (uint32_t rest = boundary.squares; (rest &= rest - 1) != 0;) {
    const int starts = static_cast<int>(boundary.arc_starts >> slot & 1);
    open += starts - static_cast<int>(boundary.arc_ends >> slot & 1);
    const int next = std::countr_zero(rest);
    const int old = static_cast<int>(slot >= new_slots);
    const int gap = 4 * (next - slot) - 2 - 2 * static_cast<int>(next >= new_slots) + 3 * old;
    const int rival = (widest[open] & (starts - 1)) | starts;  // None under a new arc.
    const int bridged = std::min(gap, rival);
    widest[open] = gap + rival - bridged;  // The compiler would branch on std::max().
    bridges.squares += bridged >> 1;
    bridges.depth = std::max(bridges.depth, ((bridged >> 1) + 3 - 2 * (bridged & 1)) >> 1);
    slot = next;
  }
  return bridges;
}

// The way to a wall from the boundary's nearest square.
struct Arm {
  int squares = 0;  // The columns to cover; none if the wall has been touched.
  int depth = 0;    // That of the square.
};

// The squares that it takes, besides the bridges, to touch both walls and to reach `depth`.
//
// Follow the tree from its deepest square to where it forks toward two squares of the boundary, or
// meets one. The boxes of the two branches show that they cost as much as their bridges and a path
// from the box of the gap between them to the fork. So a *trunk* leads from some bridge's box to
// the deepest square, and is no shorter than the depth that the bridges lack. An arm that does not
// leave from the trunk widens a box by all its columns, and is paid in full. One that does shares
// the trunk's squares, but the box of both is then (depth - arm.depth + arm.squares) / 2 wide plus
// high. A trunk with both arms covers every column.
inline int SquaresBesidesBridges(const Bridges& bridges, Arm left, Arm right, int depth,
                                 int columns) {
  const int trunk = std::max(depth - bridges.depth, 0);
  const auto trunk_with = [&](Arm arm) {
    return std::max(std::max(trunk, arm.squares), (depth - arm.depth + arm.squares + 1) >> 1);
  };
  const int with_one = std::min(trunk_with(left) + right.squares, trunk_with(right) + left.squares);
  const int with_neither = trunk + left.squares + right.squares;
  const int with_both = std::max(trunk, columns - 1);
  return std::min(with_one, std::min(with_neither, with_both));
}

}  // namespace ice::polyomino
