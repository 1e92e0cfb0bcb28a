#include "common/polyomino/piece/piece.h"

#include <algorithm>
#include <bit>

namespace ice::polyomino {
namespace {

// The runs of ones in `row` that hold a one of `wet`.
uint32_t FloodRow(uint32_t row, uint32_t wet) {
  wet &= row;
  for (uint32_t before = 0; wet != before;) {
    before = wet;
    wet = (wet | wet << 1 | wet >> 1) & row;
  }
  return wet;
}

int RunsOfOnes(uint32_t row) { return std::popcount(row & ~(row << 1)); }

}  // namespace

Piece::Piece(std::span<const Square> squares) {
  int left = UINT8_MAX;
  int top = UINT8_MAX;
  for (const Square square : squares) {
    left = std::min<int>(left, square.x);
    top = std::min<int>(top, square.y);
  }
  uint32_t columns = 0;
  uint32_t lines = 0;
  for (const Square square : squares) {
    rows_[square.y - top] |= 1U << (square.x - left);
    columns |= 1U << (square.x - left);
    lines |= 1U << (square.y - top);
  }
  width_ = std::bit_width(columns);
  height_ = std::bit_width(lines);
}

Piece Piece::Transformed(Symmetry symmetry) const {
  Piece image;
  image.width_ = symmetry.transpose ? height_ : width_;
  image.height_ = symmetry.transpose ? width_ : height_;
  const int shift_x = symmetry.flip_x ? image.width_ - 1 : 0;
  const int shift_y = symmetry.flip_y ? image.height_ - 1 : 0;
  for (int y = 0; y < height_; ++y) {
    for (uint32_t rest = rows_[y]; rest != 0; rest &= rest - 1) {
      const auto [to_x, to_y] = symmetry(std::countr_zero(rest), y);
      image.rows_[to_y + shift_y] |= 1U << (to_x + shift_x);
    }
  }
  return image;
}

Piece Piece::Canonical(Group group) const {
  Piece least = *this;
  for (const Symmetry symmetry : group.subspan(1)) {
    if ((symmetry.transpose ? width_ : height_) > least.height_) continue;
    least = std::min(least, Transformed(symmetry));
  }
  return least;
}

bool Piece::IsConnected() const {
  std::array<uint32_t, kMaxSize + 2> wet = {};  // Row y is at y + 1.
  wet[0] = rows_[0] & -rows_[0];
  for (bool spreading = true; spreading;) {
    spreading = false;
    for (int y = 0; y < height_; ++y) {
      const uint32_t flooded = FloodRow(rows_[y], wet[y] | wet[y + 1] | wet[y + 2]);
      spreading |= flooded != wet[y + 1];
      wet[y + 1] = flooded;
    }
  }
  return std::equal(rows_.begin(), rows_.end(), wet.begin() + 1);
}

bool Piece::HasRowGap() const {
  // Adding the lowest one carries through its run, and leaves any other run standing.
  return std::any_of(rows_.begin(), rows_.begin() + height_,
                     [](uint32_t row) { return ((row + (row & -row)) & row) != 0; });
}

// Euler's formula, with each row's runs as edges and the runs along each line between two rows as
// vertices: a connected graph has no cycle just when it has one vertex more than it has edges.
bool Piece::HasHole() const {
  int vertices_less_edges = 0;
  for (int y = 0; y < height_; ++y) {
    const uint32_t below = y + 1 < height_ ? rows_[y + 1] : 0;
    vertices_less_edges += RunsOfOnes(rows_[y] | below) - RunsOfOnes(rows_[y]);
  }
  return vertices_less_edges + RunsOfOnes(rows_[0]) != 1;
}

}  // namespace ice::polyomino
