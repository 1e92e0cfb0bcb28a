#pragma once

#include <vector>

#include "common/base/limits.h"
#include "common/solver/blackboard.h"
#include "common/solver/engine.h"
#include "common/solver/engine_table.h"
#include "common/solver/solver.h"

namespace ice {

// One copy of an engine on one puzzle, before it is made.
struct EngineInstance {
  const EngineSpec& spec;
  Pace pace;
  EngineContext context;
};

// This solver's share of the copies of those `options.engines` that suit the puzzle: its first of
// each, and the rest, whose number depends on the threads. The arguments must outlive them.
std::vector<EngineInstance> FirstInstances(Blackboard& blackboard, const SolveOptions& options,
                                           const Limits& limits);
std::vector<EngineInstance> FurtherInstances(Blackboard& blackboard, const SolveOptions& options,
                                             const Limits& limits);

}  // namespace ice
