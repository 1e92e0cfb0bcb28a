#pragma once

#include <bit>
#include <cstdint>

#include "common/board/geometry.h"
#include "common/plan/draft/timed_slide.h"

namespace ice {

// A plan's time is 64 ticks. The first is the start, the last is the end, and slides happen
// between.
inline constexpr int kStartTick = 0;
inline constexpr int kEndTick = 63;

using TickSlide = TimedSlide<int>;

// The time between two events of a cell.
struct TickPause {
  int opens;
  int closes;
  bool left;    // The opening event leaves a bit on the cell.
  bool wanted;  // The closing event needs one.

  // A flaw is a surplus when a bit would have to vanish, and a shortage when one would have to
  // appear.
  bool flawed() const { return left != wanted; }
};

// The events of one cell: the start, the slides that involve it, at most one a tick, and the end.
// Each field has one bit per tick.
class Timeline {
 public:
  // A wall: busy at every tick, so that no slide can involve it.
  Timeline() = default;

  Timeline(bool in_start, bool in_end)
      : busy_(Mask(kStartTick) | Mask(kEndTick)),
        before_(Mask(kEndTick, in_end)),
        after_(Mask(kStartTick, in_start)) {}

  bool IsBusy(int tick) const { return Has(busy_, tick); }

  // What the slide at a busy tick does to the cell, and where it goes.
  Role RoleAt(int tick) const { return {Has(before_, tick), Has(after_, tick)}; }
  Direction DirectionAt(int tick) const {
    return static_cast<Direction>((horizontal_ >> tick & 1) | (reversed_ >> tick & 1) << 1);
  }

  // The ticks at which a slide involves the cell, and those at which one leaves it, as bit sets.
  uint64_t slides() const { return busy_ & ~(Mask(kStartTick) | Mask(kEndTick)); }
  uint64_t departures() const { return slides() & before_ & ~after_; }

  // The ticks that close a flawed pause. A one that is added just after an event carries through
  // the idle ticks, so at each event the sum shows whether the event before it left a bit.
  uint64_t flaws() const {
    return ((~busy_ + (after_ << 1)) ^ before_) & busy_ & ~Mask(kStartTick);
  }

  // Its surpluses less its shortages.
  int charge() const { return std::popcount(after_) - std::popcount(before_); }

  // From the last event before `tick` to the first after it, ignoring any event at `tick`.
  TickPause Around(int tick) const { return Between(LastBefore(tick), FirstAfter(tick)); }

  // The pause that ends at `tick`, which must be busy and not the start.
  TickPause ClosedBy(int tick) const { return Between(LastBefore(tick), tick); }

  // Adds an event at an idle tick, or removes that same event.
  void Toggle(int tick, Role role, Direction direction) {
    busy_ ^= Mask(tick);
    before_ ^= Mask(tick, role.before);
    after_ ^= Mask(tick, role.after);
    horizontal_ ^= Mask(tick, IsHorizontal(direction));
    reversed_ ^= Mask(tick, direction >= Direction::kSouth);
  }

 private:
  static uint64_t Mask(int tick, bool set = true) { return static_cast<uint64_t>(set) << tick; }
  static bool Has(uint64_t ticks, int tick) { return (ticks >> tick & 1) != 0; }

  int LastBefore(int tick) const {
    return kEndTick - std::countl_zero((busy_ & (Mask(tick) - 1)) | 1);
  }
  int FirstAfter(int tick) const {
    return std::countr_zero((busy_ & -Mask(tick) << 1) | Mask(kEndTick));
  }
  TickPause Between(int opens, int closes) const {
    return {opens, closes, Has(after_, opens), Has(before_, closes)};
  }

  uint64_t busy_ = ~uint64_t{0};
  uint64_t before_ = 0;
  uint64_t after_ = 0;
  uint64_t horizontal_ = 0;  // With `reversed_`, the two bits of the slide's Direction.
  uint64_t reversed_ = 0;
};

}  // namespace ice
