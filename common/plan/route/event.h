#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>

#include "common/base/random.h"
#include "common/plan/draft/timed_slide.h"

namespace ice {

// Time is so fine that there is nearly always room for a slide between any two others.
using Moment = uint32_t;
inline constexpr Moment kFirstMoment = 0;
inline constexpr Moment kLastMoment = std::numeric_limits<Moment>::max();

using MomentSlide = TimedSlide<Moment>;

// The moments strictly between two others.
struct Span {
  Moment after = kFirstMoment;
  Moment before = kLastMoment;

  // Whether it holds two moments or more.
  bool HasRoom() const { return before > uint64_t{after} + 2; }

  // A random moment of a span that has room.
  Moment AnyMoment(QuickRandom& random) const {
    return after + 1 + ((random.Next() >> 32) * (before - after - 1) >> 32);
  }

  friend Span operator&(Span a, Span b) {
    return {std::max(a.after, b.after), std::min(a.before, b.before)};
  }
  friend bool operator==(const Span&, const Span&) = default;
};

using SlideId = uint32_t;
inline constexpr SlideId kNoSlide = 0;  // The start or the end.

// A slide's use of one cell, in one word. Events sort by moment, and then by slide.
class Event {
 public:
  Event() = default;
  constexpr Event(Moment moment, SlideId slide, Role role)
      : bits_(uint64_t{moment} << 32 | slide << 2 | (role.before ? 2 : 0) | (role.after ? 1 : 0)) {}

  Moment moment() const { return bits_ >> 32; }
  SlideId slide() const { return static_cast<uint32_t>(bits_) >> 2; }
  bool needs_bit() const { return (bits_ & 2) != 0; }
  bool leaves_bit() const { return (bits_ & 1) != 0; }
  Role role() const { return {needs_bit(), leaves_bit()}; }

  friend auto operator<=>(const Event&, const Event&) = default;

 private:
  uint64_t bits_ = 0;
};

// The time between two events of a cell.
struct MomentPause {
  Event opener;
  Event closer;

  Span span() const { return {opener.moment(), closer.moment()}; }

  // A flaw is a surplus when a bit would have to vanish, and a shortage when one would have to
  // appear.
  bool flawed() const { return opener.leaves_bit() != closer.needs_bit(); }
  bool surplus() const { return opener.leaves_bit(); }

  // A flawed cell may count as either full or empty.
  bool MayBe(bool full) const { return opener.leaves_bit() == full || closer.needs_bit() == full; }
};

}  // namespace ice
