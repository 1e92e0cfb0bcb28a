#pragma once

#include <cstdint>
#include <vector>

#include "common/plan/draft/timeline.h"

namespace ice {

// A copy of a TickDraft, from which another planner can go on.
struct Sketch {
  std::vector<TickSlide> slides;
  int64_t flawed_cells = 0;
};

}  // namespace ice
