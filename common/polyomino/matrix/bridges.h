// The cheapest way to join a boundary's components. bounds.h defines columns and depths, and states
// the fact about boxes on which this rests.
//
// Squares that join two of the boundary's pay for the box of every gap between them, a square for
// each column inside it. So the cost is that of a minimum spanning tree over the gaps. The gaps
// directly under one arc form a cycle with it, and the tree has all but the widest of each cycle.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/polyomino/matrix/boundary.h"
#include "common/polyomino/matrix/numbers.h"

namespace ice::polyomino {

struct Bridges {
  Numbers squares = {};

  // The greatest depth in the box of a gap of the tree, or of a square: a bridge can sag that far
  // at no cost. Another tree gains no more depth than it costs squares.
  Numbers depth = {};
};

// All that the bounds need to know of eight boundaries.
struct Profile {
  Bridges bridges;
  Numbers first = {};  // The slots of its outermost squares.
  Numbers last = {};
  Numbers components = {};
  Numbers walls = {};
};

// Finds the profiles of 16 boundaries side by side, in the bytes of vectors that every x86-64
// and arm64 has. That has no branch that depends on a boundary.
class ProfileFinder {
 public:
  static constexpr size_t kLanes = 16;

  // Each of `states` has a `boundary` in `slots` slots, of which the first `new_slots` are new.
  template <typename State>
  std::array<Profile, 2> Find(std::span<State, kLanes> states, int slots, int new_slots) {
    Bytes bytes;
#pragma GCC unroll 16
    for (size_t i = 0; i < kLanes; ++i) bytes[i] = std::bit_cast<Lanes>(states[i].boundary);
    bytes = Shuffled(Shuffled(Shuffled(Shuffled(bytes))));
    widest_[0] = All(kOutside);
    Scan scan;
    Lanes first = {};
    Lanes last = {};
    Lanes components = {};
    for (int slot = 0; slot < slots; ++slot) {
      const Lanes bit = All(1 << slot % 8);
      const auto in = [&](size_t field) { return (bytes[field + slot / 8] & bit) == bit; };
      const Mask square = in(offsetof(Boundary, squares));
      const Mask ends = in(offsetof(Boundary, arc_ends));
      CloseGaps(square, slot < new_slots, scan);
      FollowArcs(in(offsetof(Boundary, arc_starts)), ends, std::min(slot + 1, slots - 1 - slot));
      first += scan.past_first ? All(0) : All(1);
      last = square ? All(slot) : last;
      components += (square & ~ends) ? All(1) : All(0);
    }
    std::array<Profile, 2> profiles;
    auto& [low, high] = profiles;
    Widen(scan.squares, low.bridges.squares, high.bridges.squares);
    Widen(scan.half_depth >> 1, low.bridges.depth, high.bridges.depth);
    Widen(first, low.first, high.first);
    Widen(last, low.last, high.last);
    Widen(components, low.components, high.components);
    Widen(bytes[offsetof(Boundary, walls)], low.walls, high.walls);
    return profiles;
  }

 private:
  using Lanes [[gnu::vector_size(kLanes)]] = uint8_t;
  using Mask [[gnu::vector_size(kLanes)]] = int8_t;  // What comparing them gives.
  using Bytes = std::array<Lanes, kLanes>;
  static_assert(sizeof(Boundary) == kLanes && std::endian::native == std::endian::little);

  // The bytes of the first or the second halves of `a` and `b`, by turns.
  static Lanes LowPairs(Lanes a, Lanes b) {
    return __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  }
  static Lanes HighPairs(Lanes a, Lanes b) {
    return __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                   31);
  }

  static void Widen(Lanes bytes, Numbers& low, Numbers& high) {
    low = std::bit_cast<Numbers>(LowPairs(bytes, All(0)));
    high = std::bit_cast<Numbers>(HighPairs(bytes, All(0)));
  }

  // A perfect shuffle of all the bytes. Four of them exchange a matrix's rows and columns.
  static Bytes Shuffled(const Bytes& rows) {
    Bytes shuffled;
#pragma GCC unroll 8
    for (size_t i = 0; i < kLanes / 2; ++i) {
      shuffled[2 * i] = LowPairs(rows[i], rows[i + kLanes / 2]);
      shuffled[2 * i + 1] = HighPairs(rows[i], rows[i + kLanes / 2]);
    }
    return shuffled;
  }

  // What is known of the slots so far.
  struct Scan {
    Mask past_first = {};
    Lanes open_gap = {};  // 4 for each slot since the last square, plus 3 if that is old.
    Lanes squares = {};
    Lanes half_depth = {};  // In half rows.
  };

  // A gap is twice its squares, plus 1 if it is all old: of two that cost alike, that sags less.
  static constexpr uint8_t kNoGap = 1;
  static constexpr uint8_t kOutside = UINT8_MAX;  // No arc spares a gap out here.

  static Lanes All(uint8_t value) { return Lanes{} + value; }
  static Lanes Min(Lanes a, Lanes b) { return a < b ? a : b; }
  static Lanes Max(Lanes a, Lanes b) { return a > b ? a : b; }

  // Passes a slot. Of a gap that ends here and the widest before it in its cycle, the narrower is
  // bridged.
  void CloseGaps(Mask square, bool is_new, Scan& scan) {
    scan.open_gap += 4;
    const Lanes gap =
        (square & scan.past_first) ? scan.open_gap - All(is_new ? 2 : 4) : All(kNoGap);
    const Lanes bridged = Min(gap, widest_[0]);
    widest_[0] = Max(gap, widest_[0]);
    scan.squares += bridged >> 1;
    scan.half_depth = Max(scan.half_depth, (bridged >> 1) + 3 - ((bridged & 1) << 1));
    if (is_new) scan.half_depth = Max(scan.half_depth, square ? All(2) : All(0));
    scan.open_gap = square ? All(is_new ? 0 : 3) : scan.open_gap;
    scan.past_first |= square;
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
};

}  // namespace ice::polyomino
