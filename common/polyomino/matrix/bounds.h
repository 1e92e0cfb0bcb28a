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

#include "common/polyomino/matrix/bridges.h"

namespace ice::polyomino {

// Which of the bounds a sweep prunes by. The counts are the same with any of them off.
struct Bounds {
  bool bridges = true;
  bool walls = true;
  bool height = true;
};

// The way to a wall from the boundary's nearest square.
struct Arm {
  Numbers squares = {};  // The columns to cover; none if the wall has been touched.
  Numbers depth = {};    // That of the square.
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
inline Numbers SquaresBesidesBridges(const Bridges& bridges, Arm left, Arm right, int depth,
                                     int columns) {
  const Numbers trunk = NotNegative(Each(depth) - bridges.depth);
  const auto trunk_with = [&](Arm arm) {
    return Max(Max(trunk, arm.squares), (Each(depth) - arm.depth + arm.squares + 1) >> 1);
  };
  const Numbers with_one = Min(trunk_with(left) + right.squares, trunk_with(right) + left.squares);
  const Numbers with_neither = trunk + left.squares + right.squares;
  const Numbers with_both = Max(trunk, Each(columns - 1));
  return Min(with_one, Min(with_neither, with_both));
}

}  // namespace ice::polyomino
