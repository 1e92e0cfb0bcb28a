// What a transfer matrix remembers of a partly built piece.
//
// The sweep's rows are the grid's diagonals, so a cell touches two cells of the row before, two of
// the row after, and none of its own. The boundary has a slot for each cell of a row. The cell that
// is being decided replaces the old one in its slot, and touches that and the old one in the next.

#pragma once

#include <bit>
#include <cstdint>

namespace ice::polyomino {

// The squares on the boundary, and which of them are connected through the squares before it.
//
// An arc joins each square to the next of its component. Arcs cannot cross, so they nest like
// brackets, and their ends say all.
struct Boundary {
  static constexpr int kSlots = 32;
  static constexpr uint16_t kLeftWall = 1;
  static constexpr uint16_t kRightWall = 2;
  static constexpr uint16_t kBothWalls = kLeftWall | kRightWall;
  static constexpr int16_t kNoArc = -1;

  // Bit s is slot s.
  uint32_t squares = 0;
  uint32_t arc_starts = 0;
  uint32_t arc_ends = 0;

  uint16_t walls = 0;  // Those that the piece has touched.

  // For a piece that has yet to close a ring around some point: the start of the innermost arc
  // around that point.
  int16_t ring_arc = kNoArc;

  friend auto operator<=>(const Boundary&, const Boundary&) = default;

  bool Has(int slot) const { return (squares >> slot & 1) != 0; }
  int First() const { return std::countr_zero(squares); }
  int Last() const { return kSlots - 1 - std::countl_zero(squares); }

  // Whether the piece may end here.
  bool IsWhole() const {
    return std::has_single_bit(squares & ~arc_ends) && walls == kBothWalls && ring_arc == kNoArc;
  }

  // Whether it fits `slots` slots, and its arcs are those of squares and nest.
  bool IsWellFormed(int slots) const {
    int open = 0;
    for (int slot = 0; slot < slots && open >= 0; ++slot) {
      open -= static_cast<int>(Ends(slot));
      if (open >= 0) open += static_cast<int>(Starts(slot));
    }
    return open == 0 && squares >> slots == 0 && ((arc_starts | arc_ends) & ~squares) == 0 &&
           walls <= kBothWalls &&
           (ring_arc == kNoArc || (ring_arc >= 0 && ring_arc < slots && Starts(ring_arc)));
  }

  // Adds a component that crosses no other.
  void AddComponent(uint32_t slots) {
    squares |= slots;
    arc_starts |= slots - std::bit_floor(slots);
    arc_ends |= slots & (slots - 1);
  }

  // The new cell in `slot` is a square.
  void Take(int slot);

  // The new cell in `slot` is empty, and the old one is a square. False if that cuts off a
  // component, or leaves no way to close the ring.
  [[nodiscard]] bool Vacate(int slot);

  // Moves everything to the next slot.
  void Shift() {
    squares <<= 1;
    arc_starts <<= 1;
    arc_ends <<= 1;
    if (ring_arc != kNoArc) ++ring_arc;
  }

  // With slots s and last_slot - s exchanged. There must be no ring to close.
  Boundary Mirrored(int last_slot) const;

 private:
  bool Starts(int slot) const { return (arc_starts >> slot & 1) != 0; }
  bool Ends(int slot) const { return (arc_ends >> slot & 1) != 0; }

  // The start of the innermost arc over the gap before `slot`, or kNoArc.
  int16_t ArcBefore(int slot) const {
    int depth = 0;
    for (uint32_t rest = (arc_starts | arc_ends) & ((1U << slot) - 1); rest != 0;) {
      const int other = kSlots - 1 - std::countl_zero(rest);
      if (Starts(other) && depth-- == 0) return static_cast<int16_t>(other);
      depth += static_cast<int>(Ends(other));
      rest ^= 1U << other;
    }
    return kNoArc;
  }

  // The end of the arc that starts in `slot`.
  int EndOfArc(int slot) const {
    int depth = 0;
    for (uint32_t rest = (arc_starts | arc_ends) & (~1U << slot);; rest &= rest - 1) {
      const int other = std::countr_zero(rest);
      if (Ends(other) && depth-- == 0) return other;
      depth += static_cast<int>(Starts(other));
    }
  }
};
static_assert(sizeof(Boundary) == 16);

inline void Boundary::Take(int slot) {
  const uint32_t here = 1U << slot;
  const uint32_t next = here << 1;
  const bool replaces_square = Has(slot);
  squares |= here;
  if (!Has(slot + 1)) return;
  if (!replaces_square) {
    arc_ends |= (arc_ends & next) >> 1;
  } else if (Starts(slot) && Ends(slot + 1)) {  // They are joined already, so a ring closes.
    if (ring_arc == slot) ring_arc = kNoArc;
  } else if (Starts(slot)) {  // The next component lies under this one's arc, and inherits it.
    int last = slot + 1;
    while (Starts(last)) last = EndOfArc(last);
    arc_starts |= 1U << last;
    if (ring_arc == slot) ring_arc = static_cast<int16_t>(last);
  } else if (Ends(slot + 1)) {  // The reverse.
    int first = slot;
    while (Ends(first)) first = ArcBefore(first);
    arc_ends |= 1U << first;
  }
  arc_starts |= here;
  arc_ends |= next;
}

inline bool Boundary::Vacate(int slot) {
  int lost_arc = slot;
  if (!Ends(slot)) {
    if (!Starts(slot)) return false;
    arc_ends ^= 1U << EndOfArc(slot);
  } else if (!Starts(slot)) {
    lost_arc = ArcBefore(slot);
    arc_starts ^= 1U << lost_arc;
  }
  const uint32_t others = ~(1U << slot);
  squares &= others;
  arc_starts &= others;
  arc_ends &= others;
  if (ring_arc != lost_arc) return true;
  ring_arc = ArcBefore(slot);
  return ring_arc != kNoArc;
}

inline Boundary Boundary::Mirrored(int last_slot) const {
  const auto reverse = [last_slot](uint32_t bits) {
    bits = __builtin_bswap32(bits);
    bits = (bits & 0x0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    return bits >> (kSlots - 1 - last_slot);
  };
  return {reverse(squares), reverse(arc_ends), reverse(arc_starts),
          static_cast<uint16_t>((walls & kLeftWall) << 1 | walls >> 1)};
}

}  // namespace ice::polyomino
