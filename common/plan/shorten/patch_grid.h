#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/base/random.h"
#include "common/plan/shorten/patch.h"

namespace ice {

// A set of ticks, one bit each. Tick 0 stands for the start of a patch, and tick 63 for its end.
// Slides happen between them, and no two that share a cell have the same tick.
using Ticks = uint64_t;

// What happens on one cell of a patch. An *event* is the start, the end, or a slide that leaves,
// crosses, stops on or stops against the cell. Each needs the cell in one state and leaves it in
// one.
//
// The annealer's Timeline holds only the events. This also holds what they mean for every tick
// between them, so that one walk along a line finds the slides that are possible at all ticks.
struct CellHistory {
  Ticks events = ~Ticks{0};  // The default is a wall, which no slide can involve.
  Ticks left = 0;            // The last event before this tick leaves a bit.
  Ticks wanted = 0;          // The first event after this tick needs a bit.
  Ticks pinned = ~Ticks{0};  // Events that may not be removed.
  Ticks horizontal = 0;      // With `reversed`, the two bits of an event's Direction.
  Ticks reversed = 0;

  // The events that do not find what they need. Between such an event and the one before is a
  // *flaw*: a surplus if a bit would have to vanish, and a shortage if one would have to appear.
  Ticks flaws() const { return events & (left ^ wanted << 1) & ~Ticks{1}; }

  // When a new slide could use the cell without adding a flaw. A flawed cell may count as either.
  Ticks may_cross() const { return ~events & ~(left & wanted); }
  Ticks may_block() const { return ~events & (left | wanted); }

  int EventBefore(int tick) const { return std::bit_width(events & ((Ticks{1} << tick) - 1)) - 1; }
  int EventAfter(int tick) const { return std::countr_zero(events & -Ticks{2} << tick); }

  // The ticks between the events on either side of `tick`.
  Ticks PauseAround(int tick) const {
    return (Ticks{1} << EventAfter(tick)) - (Ticks{2} << EventBefore(tick));
  }
};

// The history of each cell of a patch, with walls around it.
//
// Costs 4 bytes a cell, and 48 more for each cell that a slide has involved.
class PatchGrid {
 public:
  // A cell as one number, so that a step in any direction is one addition.
  using Place = int32_t;

  struct PlacedSlide {
    Place from = 0;
    Place to = 0;
    Direction direction = Direction::kNorth;
    int tick = 0;
  };

  // Gives the slides random ticks, which keep their order on each cell.
  PatchGrid(const Patch& patch, QuickRandom& random);

  size_t bytes() const {
    return index_.size() * sizeof(uint32_t) +
           histories_.capacity() * (sizeof(CellHistory) + sizeof(Place));
  }

  // A reference lasts until the next Add().
  const CellHistory& operator[](Place place) const { return histories_[index_[place]]; }

  int StepOf(Direction direction) const { return steps_[static_cast<int>(direction)]; }

  // The slide of an event other than the start and the end.
  PlacedSlide SlideAt(Place place, int tick) const;

  // The slide's cells must have no event at its tick.
  void Add(const PlacedSlide& slide, bool pinned = false);
  void Remove(const PlacedSlide& slide);

  // In order of time. No slide may be pinned.
  Slides ToSlides() const;

  // Every cell that a slide has ever involved.
  const std::vector<Place>& used_places() const { return used_places_; }

  // The slides that leave a cell and are not pinned.
  Ticks DeparturesFrom(Place place) const {
    const CellHistory& cell = (*this)[place];
    return cell.events & ~cell.pinned & cell.wanted << 1 & ~(cell.left >> 1);
  }

 private:
  Place PlaceOf(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
  Cell CellOf(Place place) const { return {place % stride_ - 1, place / stride_ - 1}; }
  void AddAtRandomTicks(const Slides& slides, QuickRandom& random);
  CellHistory& Own(Place place);
  void AddEvent(Place place, const PlacedSlide& slide, bool needs_bit, bool leaves_bit,
                bool pinned);

  const int stride_;
  const std::array<int, 4> steps_;
  std::vector<uint32_t> index_;
  std::vector<CellHistory> histories_;  // Cells without slides share the first few.
  std::vector<Place> used_places_;
};

}  // namespace ice
