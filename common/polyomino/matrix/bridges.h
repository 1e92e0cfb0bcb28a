// The cheapest way to join a boundary's components. bounds.h has the terms and the fact behind it.
//
// Squares that join two of the boundary's pay for the box of every gap between them, a square for
// each column inside it. So the cost is that of a minimum spanning tree over the gaps. The gaps
// directly under one arc form a cycle with it, and the tree has all but the widest of each cycle.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "common/polyomino/matrix/boundary.h"

namespace ice::polyomino {

struct Bridges {
  int squares = 0;

  // The greatest depth in the box of a gap of the tree, or of a square: a bridge can sag that far
  // at no cost. Another tree gains no more depth than it costs squares.
  int depth = 0;
};

// The bridges of several boundaries, found side by side in the bytes of vectors that every x86-64
// and arm64 has. That has no branch that depends on a boundary.
class BridgeFinder {
 public:
  static constexpr size_t kLanes = 16;

  // Each of up to kLanes `states` has a `boundary`, whose first `new_slots` slots are new.
  template <typename State>
  BridgeFinder(std::span<State> states, int new_slots) {
    uint32_t used = 0;
    for (const State& state : states) used |= state.boundary.squares;
    const int end = static_cast<int>(std::bit_width(used));
    widest_[0] = All(kOutside);
    for (int slot = 0; slot < end;) {
      Lanes squares = {};
      Lanes starts = {};
      Lanes ends = {};
      for (size_t i = 0; i < states.size(); ++i) {
        squares[i] = static_cast<uint8_t>(states[i].boundary.squares >> slot);
        starts[i] = static_cast<uint8_t>(states[i].boundary.arc_starts >> slot);
        ends[i] = static_cast<uint8_t>(states[i].boundary.arc_ends >> slot);
      }
      for (uint8_t bit = 1; bit != 0 && slot < end; bit <<= 1, ++slot) {
        CloseGaps((squares & bit) == bit, slot < new_slots);
        FollowArcs((starts & bit) == bit, (ends & bit) == bit, std::min(slot + 1, end - 1 - slot));
      }
    }
  }

  Bridges operator[](size_t lane) const { return {squares_[lane], half_depth_[lane] >> 1}; }

 private:
  using Lanes [[gnu::vector_size(kLanes)]] = uint8_t;
  using Mask [[gnu::vector_size(kLanes)]] = int8_t;  // What comparing them gives.

  // A gap is twice its squares, plus 1 if it is all old: of two that cost alike, that sags less.
  static constexpr uint8_t kNoGap = 1;
  static constexpr uint8_t kOutside = UINT8_MAX;  // No arc spares a gap out here.

  static Lanes All(uint8_t value) { return Lanes{} + value; }
  static Lanes Min(Lanes a, Lanes b) { return a < b ? a : b; }
  static Lanes Max(Lanes a, Lanes b) { return a > b ? a : b; }

  // Passes a slot. Of a gap that ends here and the widest before it in its cycle, the narrower is
  // bridged.
  void CloseGaps(Mask square, bool is_new) {
    open_gap_ += 4;
    const Lanes gap = (square & past_first_) ? open_gap_ - All(is_new ? 2 : 4) : All(kNoGap);
    const Lanes bridged = Min(gap, widest_[0]);
    widest_[0] = Max(gap, widest_[0]);
    squares_ += bridged >> 1;
    half_depth_ = Max(half_depth_, (bridged >> 1) + 3 - ((bridged & 1) << 1));
    if (is_new) half_depth_ = Max(half_depth_, square ? All(2) : All(0));
    open_gap_ = square ? All(is_new ? 0 : 3) : open_gap_;
    past_first_ |= square;
  }

  // At most `open_arcs` are open afterward.
  void FollowArcs(Mask starts, Mask ends, int open_arcs) {
    const Mask push = starts & ~ends;
    const Mask pop = ends & ~starts;
    Lanes inner = widest_[0];
    widest_[0] = starts ? All(kNoGap) : ends ? widest_[1] : inner;
    for (int i = 1; i <= open_arcs; ++i) {
      const Lanes own = widest_[i];
      widest_[i] = push ? inner : pop ? widest_[i + 1] : own;
      inner = own;
    }
  }

  // A stack: the widest gap so far under each open arc, from the innermost out.
  std::array<Lanes, Boundary::kSlots / 2 + 2> widest_ = {};

  Mask past_first_ = {};
  Lanes open_gap_ = {};  // 4 for each slot since the last square, plus 3 if that is old.
  Lanes squares_ = {};
  Lanes half_depth_ = {};  // In half rows.
};

}  // namespace ice::polyomino
