#pragma once

#include <cstdint>
#include <vector>

#include "common/base/limits.h"
#include "common/plan/build/blueprint.h"
#include "common/plan/build/front.h"
#include "common/plan/build/haul_finder.h"
#include "common/plan/build/progress.h"
#include "common/plan/build/site.h"

namespace ice::build {

// Builds a wall on a forward front. A bit gets into the wall's line at a gate, where a bit outside
// stops it, and then slides along the line. So the wall grows from both ends toward one gate. Where
// the nearest bit outside is further away, a stalk first grows from it to the gate.
class Mason {
 public:
  // It may take bits only from the cells of `quarry`. It removes the cells that it builds on from
  // `quarry`, so that no later wall takes those bits away. The front must outlive the mason.
  Mason(Front& front, const Wall& wall, Board& quarry, uint64_t seed);
  Mason(const Mason&) = delete;
  Mason& operator=(const Mason&) = delete;

  // Lays one bit.
  Progress Advance();

  Effort effort() const { return finder_.effort(); }

 private:
  Front& front_;
  std::vector<Cell> gaps_;  // The next is the last.
  const Blueprint blueprint_;
  HaulFinder finder_;
};

}  // namespace ice::build
