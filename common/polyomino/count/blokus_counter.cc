#include "common/polyomino/count/blokus_counter.h"

#include <cstdint>

namespace ice::polyomino {
namespace {

using absl::uint128;

// The sum of ways_with(rest, length) over the lengths of `rows` equal rows in the middle of a
// piece, which has `rest` squares below them and as many above.
template <typename WaysWith>
uint128 SumOverMiddles(int size, int rows, WaysWith ways_with) {
  uint128 sum = 0;
  for (int length = 1; rows * length <= size; ++length) {
    if ((size - rows * length) % 2 == 0) sum += ways_with((size - rows * length) / 2, length);
  }
  return sum;
}

// A convex piece that a quarter turn maps to itself is a square less four turned copies of one
// staircase, whose width and height leave a cell of each side.
uint64_t ConvexWithQuarterTurn(int size) {
  const int largest_side = (size + 1) / 2;
  const int largest_area = largest_side * largest_side / 4;

  // within[h][a]: the staircases of area a that fit in `width` by h. One that is just w by h is
  // its first row and column, and one that fits in w - 1 by h - 1.
  std::vector within(largest_side + 1, std::vector<uint64_t>(largest_area + 1));
  for (std::vector<uint64_t>& by_area : within) by_area[0] = 1;
  uint64_t count = 0;
  for (int side = 1; side <= largest_side; ++side) count += side * side == size ? 1 : 0;
  for (int width = 1; width < largest_side; ++width) {
    for (int height = 1; width + height < largest_side; ++height) {
      for (int side = width + height + 1; side <= largest_side; ++side) {
        const int inner = side * side - size - 4 * (width + height - 1);
        if (inner >= 0 && inner % 4 == 0) count += within[height - 1][inner / 4];
      }
    }
    for (int height = 1; height <= largest_side; ++height) {
      for (int area = width; area <= largest_area; ++area) {
        within[height][area] += within[height - 1][area - width];
      }
    }
  }
  return count;
}

}  // namespace

// `ways_with(remaining, last, next)` of the ways have a next row of `next` cells.
template <typename WaysWith>
void BlokusCounter::Fill(Ways& ways, WaysWith ways_with) const {
  ways.assign(largest_ + 1, std::vector<uint128>(largest_ + 1));
  ways[0].assign(largest_ + 1, 1);
  for (int remaining = 1; remaining < largest_; ++remaining) {
    for (int last = 1; last + remaining <= largest_; ++last) {
      for (int next = 1; next <= remaining; ++next) {
        ways[remaining][last] += ways_with(remaining, last, next);
      }
    }
  }
}

BlokusCounter::BlokusCounter(int largest) : largest_(largest) {
  Fill(stacks_, [&](int remaining, int last, int next) {
    return (last + next - 1) * stacks_[remaining - next][next];
  });
  Fill(centred_, [&](int remaining, int last, int next) {
    return (last + next) % 2 == 0 ? centred_[remaining - next][next] : 0;
  });
  for (const int moved_in : {kBoth, kRight, kLeft, 0}) FillConvex(moved_in);
  for (const int moved_in : {kRight, 0}) FillDiagonal(moved_in);
}

void BlokusCounter::FillConvex(int moved_in) {
  Fill(convex_[moved_in], [&](int remaining, int last, int next) {
    uint128 sum = 0;
    for (int left_in = 1 - next; left_in < last; ++left_in) {
      const int right_in = last - next - left_in;
      const int moves_out = (left_in < 0 ? kLeft : 0) | (right_in < 0 ? kRight : 0);
      const int moves_in = (left_in > 0 ? kLeft : 0) | (right_in > 0 ? kRight : 0);
      if ((moved_in & moves_out) == 0) sum += convex_[moved_in | moves_in][remaining - next][next];
    }
    return sum;
  });
}

// A cell on the mirror is one square, and any other two.
void BlokusCounter::FillDiagonal(int moved_in) {
  const auto after = [moved_in](const std::array<Ways, 3>& ways, int rest, int next, int right_in) {
    if (rest < 0 || (right_in < 0 && moved_in != 0)) return uint128{0};
    return ways[right_in > 0 ? kRight : moved_in][rest][next];
  };
  Fill(on_mirror_[moved_in], [&](int remaining, int last, int next) {
    return last > 1 ? after(on_mirror_, remaining - (2 * next - 1), next, last - 1 - next) : 0;
  });
  Fill(above_mirror_[moved_in], [&](int remaining, int last, int next) {
    uint128 sum = 0;
    for (int right_in = last - next; right_in < last; ++right_in) {
      sum += after(on_mirror_, remaining - (2 * next - 1), next, right_in);
      if (remaining > 2 * next) sum += after(above_mirror_, remaining - 2 * next, next, right_in);
    }
    return sum;
  });
}

uint128 BlokusCounter::Fixed(int size) const {
  uint128 count = 0;
  for (int first = 1; first <= size; ++first) {
    count += 2 * stacks_[size - first][first] - convex_[0][size - first][first];
  }
  return count;
}

// Below the middle of a convex piece only one side can move out. If the lower of two middle rows is
// shifted, it is the side that has not moved in.
uint128 BlokusCounter::WithHalfTurn(int size) const {
  const auto unshifted = [&](int rest, int length) {
    const uint128 convex = 2 * convex_[kLeft][rest][length] - convex_[kBoth][rest][length];
    return 2 * stacks_[rest][length] - convex;
  };
  const auto shifted = [&](int rest, int length) {
    return 2 * (length - 1) * (2 * stacks_[rest][length] - convex_[kLeft][rest][length]);
  };
  return SumOverMiddles(size, 1, unshifted) + SumOverMiddles(size, 2, unshifted) +
         SumOverMiddles(size, 2, shifted);
}

// The mirror crosses a stack's rows or runs along them.
uint128 BlokusCounter::WithAxis(int size) const {
  const auto not_convex = [&](int rest, int length) {
    return stacks_[rest][length] - convex_[kBoth][rest][length];
  };
  uint128 count = SumOverMiddles(size, 1, not_convex) + SumOverMiddles(size, 2, not_convex);
  for (int first = 1; first <= size; ++first) count += centred_[size - first][first];
  return count;
}

// The mirror exchanges rows and columns, so the piece is convex.
uint128 BlokusCounter::WithDiagonal(int size) const {
  uint128 count = 0;
  for (int first = 1; 2 * first - 1 <= size; ++first) {
    count += on_mirror_[0][size - (2 * first - 1)][first];
    if (size > 2 * first) count += above_mirror_[0][size - 2 * first][first];
  }
  return count;
}

uint128 BlokusCounter::Free(int size) const {
  return (Fixed(size) + WithHalfTurn(size) +
          2 * (WithAxis(size) + WithDiagonal(size) + ConvexWithQuarterTurn(size))) /
         8;
}

}  // namespace ice::polyomino
