#include "common/polyomino/list/row_stack.h"

#include "common/base/flatten.h"

namespace ice::polyomino {
namespace {

// Indexed by the squares still to add, and then by the length of the last row.
using Ways = std::array<std::array<uint64_t, kMaxSize + 1>, kMaxSize + 1>;

constexpr Ways kStackWays = [] {
  Ways ways = {};
  ways[0].fill(1);
  for (int remaining = 1; remaining < kMaxSize; ++remaining) {
    for (int last = 1; last + remaining <= kMaxSize; ++last) {
      for (int next = 1; next <= remaining; ++next) {
        ways[remaining][last] += (last + next - 1) * ways[remaining - next][next];
      }
    }
  }
  return ways;
}();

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

}  // namespace ice::polyomino
