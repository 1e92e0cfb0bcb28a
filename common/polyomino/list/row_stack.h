// Blokus pieces as the assignment hints at them: stacks of unbroken rows, each touching the one
// above. There are about 3.2^n stacks of n squares, and 4.06^n fixed pieces.

#pragma once

#include <cstdint>
#include <vector>

#include "common/polyomino/list/candidate.h"

namespace ice::polyomino {

// The top rows of a piece. A small value, which Add() copies.
class RowStack {
 public:
  // No rows yet.
  explicit RowStack(int size) : remaining_(size) {}

  int remaining() const { return remaining_; }

  // The number of places where a next row of `length` squares touches the last.
  int Places(int length) const { return last_length_ == 0 ? 1 : last_length_ + length - 1; }

  // The number of stacks of full size that Add(length, place) leads to, whatever the place.
  uint64_t WaysAfter(int length) const;

  // Needs 1 <= length <= remaining() and 0 <= place < Places(length). Also puts the row's squares
  // into `candidate`.
  RowStack Add(int length, int place, Candidate& candidate) const;

  // Offers `candidate` every stack of full size that begins with these rows: by the next row's
  // length, and then by its place.
  void List(Candidate& candidate) const;

 private:
  static constexpr Square kFirstSquare = {.x = 2 * kMaxSize, .y = 0};

  void OfferTo(Candidate& candidate) const;

  int remaining_;
  int rows_ = 0;
  int last_left_ = kFirstSquare.x;
  int last_length_ = 0;
  Outline outline_ = Outline::StartingAt(kFirstSquare);

  // A column has a gap once a side of the stack has moved in and then moves out again.
  bool left_moved_in_ = false;
  bool right_moved_in_ = false;
  bool column_gap_ = false;
};

}  // namespace ice::polyomino
