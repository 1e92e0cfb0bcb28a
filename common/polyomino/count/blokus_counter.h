// Counts blokus pieces by dynamic programming over their rows.
//
// A fixed blokus piece has no gap in a row (a *stack*) or none in a column. As many are of one sort
// as of the other, and the *convex* ones are of both. Burnside's lemma needs that number for each
// symmetry, and each is a stack that is built from its middle or its top.

#pragma once

#include <array>
#include <vector>

#include "absl/numeric/int128.h"

namespace ice::polyomino {

class BlokusCounter {
 public:
  // For sizes up to `largest`, which is at most kMaxCountedSize. Takes milliseconds.
  explicit BlokusCounter(int largest);

  absl::uint128 Fixed(int size) const;
  absl::uint128 Free(int size) const;

 private:
  // The ways to finish a stack, by the squares still to add and then by the length of the last row.
  using Ways = std::vector<std::vector<absl::uint128>>;

  // Bits for the sides of a stack that have moved in. A convex stack's side never moves out again.
  static constexpr int kLeft = 1;
  static constexpr int kRight = 2;
  static constexpr int kBoth = kLeft | kRight;

  template <typename WaysWith>
  void Fill(Ways& ways, WaysWith ways_with) const;
  void FillConvex(int moved_in);
  void FillDiagonal(int moved_in);

  absl::uint128 WithHalfTurn(int size) const;
  absl::uint128 WithAxis(int size) const;
  absl::uint128 WithDiagonal(int size) const;

  const int largest_;
  Ways stacks_;
  Ways centred_;
  std::array<Ways, 4> convex_;  // By the sides that have moved in.

  // The half of a convex piece that is above its diagonal mirror: rows whose left ends move out,
  // and then rows that start on the mirror. Indexed like convex_, by 0 or kRight.
  std::array<Ways, 3> above_mirror_;
  std::array<Ways, 3> on_mirror_;
};

}  // namespace ice::polyomino
