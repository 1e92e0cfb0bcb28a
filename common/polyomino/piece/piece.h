#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>

#include "common/polyomino/piece/symmetry.h"

namespace ice::polyomino {

// The most squares in a piece that is built. A row then fits 32 bits, and a count 64.
inline constexpr int kMaxSize = 32;

// x grows to the right and y downward.
struct Square {
  uint8_t x;
  uint8_t y;

  friend bool operator==(const Square&, const Square&) = default;
};
static_assert(sizeof(Square) == 2);

// Up to kMaxSize squares, shifted to touch the top and the left. They need not be connected.
//
// Takes 136 bytes and allocates nothing. The enumerators keep leaner states of their own, and
// build a Piece only to settle a rare question.
class Piece {
 public:
  // `squares` is not empty, and spans at most kMaxSize rows and columns.
  explicit Piece(std::span<const Square> squares);

  int width() const { return width_; }
  int height() const { return height_; }
  uint32_t row(int y) const { return rows_[y]; }  // Bit x is column x.

  Piece Transformed(Symmetry symmetry) const;

  // The least of the piece's images under `group`: the same for all of them, and for no other.
  Piece Canonical(Group group) const;

  // Whether edge steps lead from every square to every other.
  bool IsConnected() const;

  // Whether some row has an empty cell between two squares: the assignment's "hole".
  bool HasRowGap() const;

  // Whether edge steps cannot reach some empty cell from the outside. For connected pieces only.
  bool HasHole() const;

  friend auto operator<=>(const Piece&, const Piece&) = default;

 private:
  Piece() = default;

  int height_ = 0;
  int width_ = 0;
  std::array<uint32_t, kMaxSize> rows_ = {};
};

}  // namespace ice::polyomino
