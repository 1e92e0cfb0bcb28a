#pragma once

#include <cstdint>

#include "common/board/geometry.h"

namespace ice {

// A cell as one number, so that a step in any direction is one addition. See SpotLayout.
using Spot = int32_t;

// A slide of a draft. The annealer's drafts count time in ticks, and the router's in moments.
template <typename Instant>
struct TimedSlide {
  Spot from = 0;
  Spot to = 0;
  Direction direction = Direction::kNorth;
  Instant time = 0;

  friend bool operator==(const TimedSlide&, const TimedSlide&) = default;
};

// What a slide needs of one of its cells, and how it leaves it: with a bit, or empty.
struct Role {
  bool before;
  bool after;

  friend bool operator==(const Role&, const Role&) = default;
};

inline constexpr Role kOrigin = {true, false};
inline constexpr Role kCrossed = {false, false};
inline constexpr Role kStop = {false, true};
inline constexpr Role kBlocker = {true, true};

}  // namespace ice
