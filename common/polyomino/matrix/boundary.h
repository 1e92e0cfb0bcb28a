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
// brackets, and the slots in which they start and end are enough to tell them all.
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
    const uint32_t firsts = squares & ~arc_ends;  // Of each component.
    return firsts != 0 && (firsts & (firsts - 1)) == 0 && walls == kBothWalls && ring_arc == kNoArc;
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

  // What can follow a boundary depends only on which undecided cells each component touches. So a
  // square does not matter if its component touches the same cells without it. These three give
  // such boundaries one form, which spares a sweep two fifths of its states. They leave a boundary
  // alone while it has a ring to close, since it then matters which way round a component goes.

  // Fills those of `slots` that are empty between two joined squares. All three must be of one row.
  void FillGaps(uint32_t slots) {
    const uint32_t gaps = arc_starts << 1 & arc_ends >> 1 & ~squares & UnlessRingIsOpen(slots);
    squares |= gaps;
    arc_starts |= gaps;
    arc_ends |= gaps;
  }

  // Drops the squares in `slots` that are joined to a square in the next slot. That one must touch
  // every undecided cell that they do. No two of `slots` may be neighbours.
  void DropCoveredByNext(uint32_t slots) {
    const uint32_t covered = arc_starts & arc_ends >> 1 & UnlessRingIsOpen(slots);
    arc_ends ^= (covered & ~arc_ends) << 1;
    Clear(covered);
  }

  // The same for squares that are joined to a square in the slot before.
  void DropCoveredByPrevious(uint32_t slots) {
    const uint32_t covered = arc_ends & arc_starts << 1 & UnlessRingIsOpen(slots);
    arc_starts ^= (covered & ~arc_starts) >> 1;
    Clear(covered);
  }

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
  // These take and give a slot as its bit, and no slot as 0. That spares their callers a branch.

  uint32_t UnlessRingIsOpen(uint32_t slots) const { return ring_arc == kNoArc ? slots : 0; }

  void Clear(uint32_t slots) {
    squares &= ~slots;
    arc_starts &= ~slots;
    arc_ends &= ~slots;
  }

  // The start of the innermost arc over the gap before `slot`.
  uint32_t ArcBefore(uint32_t slot) const {
    uint32_t rest = (arc_starts | arc_ends) & (slot - 1) & -static_cast<uint32_t>(slot != 0);
    for (int depth = 0;;) {
      const uint32_t other = std::bit_floor(rest | 1) & rest;
      if ((other & ~arc_starts) == 0 && depth-- == 0) return other;
      depth += static_cast<int>((other & arc_ends) != 0);
      rest ^= other;
    }
  }

  // The end of the arc that starts in `slot`.
  uint32_t EndOfArc(uint32_t slot) const {
    uint32_t rest = (arc_starts | arc_ends) & -(slot << 1);
    for (int depth = 0;;) {
      const uint32_t other = rest & -rest;
      if ((other & ~arc_ends) == 0 && depth-- == 0) return other;
      depth += static_cast<int>((other & arc_starts) != 0);
      rest ^= other;
    }
  }

  uint32_t RingArc() const { return ring_arc == kNoArc ? 0 : 1U << ring_arc; }
  void SetRingArc(uint32_t start) { ring_arc = static_cast<int16_t>(std::bit_width(start) - 1); }

  // Mends the arcs around the squares in `here` and the next slot, which are about to be joined.
  void JoinUnderArc(uint32_t here);
};
static_assert(sizeof(Boundary) == 16);

inline void Boundary::Take(int slot) {
  const uint32_t here = 1U << slot;
  const uint32_t link = squares >> 1 & here;  // Set if the new square touches an old one after it.
  if ((link & squares & (arc_starts | arc_ends >> 1)) != 0) [[unlikely]] {
    JoinUnderArc(here);
  }
  arc_ends |= (arc_ends >> 1 & here & ~squares) | link << 1;
  arc_starts |= link;
  squares |= here;
}

inline void Boundary::JoinUnderArc(uint32_t here) {
  if ((arc_starts & here) == 0) {  // This component lies under the next one's arc, and inherits it.
    uint32_t first = here;
    while ((arc_ends & first) != 0) first = ArcBefore(first);
    arc_ends |= first;
  } else if ((arc_ends & here << 1) == 0) {  // The reverse.
    uint32_t last = here << 1;
    while ((arc_starts & last) != 0) last = EndOfArc(last);
    arc_starts |= last;
    if (RingArc() == here) SetRingArc(last);
  } else if (RingArc() == here) {  // They are joined already, so the ring closes.
    ring_arc = kNoArc;
  }
}

inline bool Boundary::Vacate(int slot) {
  const uint32_t here = 1U << slot;
  const bool has_others = ((arc_starts | arc_ends) & here) != 0;
  const uint32_t new_first = EndOfArc(here & arc_starts & ~arc_ends);
  const uint32_t new_last = ArcBefore(here & arc_ends & ~arc_starts);
  arc_ends ^= new_first;
  arc_starts ^= new_last;
  Clear(here);
  if ((RingArc() & (here | new_last)) == 0) return has_others;
  SetRingArc(ArcBefore(here));
  return has_others && ring_arc != kNoArc;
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
