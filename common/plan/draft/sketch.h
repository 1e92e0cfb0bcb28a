#pragma once

#include <cstdint>
#include <vector>

#include "common/board/geometry.h"
#include "common/plan/draft/spot.h"

namespace ice {

struct TimedSlide {
  Spot from = 0;
  Spot to = 0;
  Direction direction = Direction::kNorth;
  int tick = 0;

  friend bool operator==(const TimedSlide&, const TimedSlide&) = default;
};

// A copy of a Draft, from which another planner can go on.
struct Sketch {
  std::vector<TimedSlide> slides;
  int64_t flawed_cells = 0;
};

}  // namespace ice
