#include "common/polyomino/list/row_stack.h"

#include "common/base/flatten.h"

namespace ice::polyomino {
namespace {

// Indexed by the squares still to add, and then by the length of the last row.
using Ways = std::array<std::array<uint64_t, kMaxSize + 1>, kMaxSize + 1>;

// The ways to finish a stack, when `ways_with(rest, last, next)` of them have a next row of `next`
// squares and `rest` more below it.
template <typename WaysWith>
constexpr void FillWays(Ways& ways, WaysWith ways_with) {
  ways[0].fill(1);
  for (int remaining = 1; remaining < kMaxSize; ++remaining) {
    for (int last = 1; last + remaining <= kMaxSize; ++last) {
      for (int next = 1; next <= remaining; ++next) {
        ways[remaining][last] += ways_with(remaining - next, last, next);
      }
    }
  }
}

constexpr Ways kStackWays = [] {
  Ways ways = {};
  FillWays(ways,
           [&](int rest, int last, int next) { return (last + next - 1) * ways[rest][next]; });
  return ways;
}();

// The ways to finish a stack with no gap in a column, by which sides have moved in so far.
Ways ConvexWays() {
  std::array<Ways, 4> ways = {};  // Bit 0 for the left side, and bit 1 for the right.
  for (int moved_in = 3; moved_in >= 0; --moved_in) {
    FillWays(ways[moved_in], [&](int rest, int last, int next) {
      uint64_t sum = 0;
      for (int left_in = 1 - next; left_in < last; ++left_in) {
        const int right_in = last - next - left_in;
        const int moves_out = (left_in < 0 ? 1 : 0) | (right_in < 0 ? 2 : 0);
        const int moves_in = (left_in > 0 ? 1 : 0) | (right_in > 0 ? 2 : 0);
        if ((moved_in & moves_out) == 0) sum += ways[moved_in | moves_in][rest][next];
      }
      return sum;
    });
  }
  return ways[0];
}

}  // namespace

uint64_t RowStack::WaysAfter(int length) const { return kStackWays[remaining_ - length][length]; }

RowStack RowStack::Add(int length, int place, Candidate& candidate) const {
  RowStack stack = *this;
  if (rows_ > 0) {
    stack.last_left_ += place + 1 - length;
    const int left_in = stack.last_left_ - last_left_;
    const int right_in = last_length_ - length - left_in;
    stack.column_gap_ |= (left_moved_in_ && left_in < 0) || (right_moved_in_ && right_in < 0);
    stack.left_moved_in_ |= left_in > 0;
    stack.right_moved_in_ |= right_in > 0;
  }
  for (int i = 0; i < length; ++i) {
    candidate.Put(remaining_ - i,
                  {static_cast<uint8_t>(stack.last_left_ + i), static_cast<uint8_t>(rows_)});
  }
  stack.outline_ = outline_.WithRow(stack.last_left_, rows_, length);
  stack.remaining_ -= length;
  stack.last_length_ = length;
  ++stack.rows_;
  return stack;
}

ICE_FLATTEN void RowStack::List(Candidate& candidate) const {
  if (remaining_ == 0) return OfferTo(candidate);
  for (int length = 1; length < remaining_; ++length) {
    for (int place = 0; place < Places(length); ++place)
      Add(length, place, candidate).List(candidate);
  }
  for (int place = 0; place < Places(remaining_); ++place) {
    Add(remaining_, place, candidate).OfferTo(candidate);
  }
}

// On its side, a stack with a gap in a column is no stack, and so no rival.
void RowStack::OfferTo(Candidate& candidate) const {
  if (column_gap_) return candidate.Offer<Rivals::kFlipped>(outline_);
  candidate.Offer<Rivals::kAll>(outline_);
}

// As many pieces have no gap in a column as have none in a row, and the convex ones are both.
uint64_t CountFixedBlokus(int size) {
  const Ways convex_ways = ConvexWays();
  uint64_t count = 0;
  for (int first = 1; first <= size; ++first) {
    count += 2 * kStackWays[size - first][first] - convex_ways[size - first][first];
  }
  return count;
}

}  // namespace ice::polyomino
