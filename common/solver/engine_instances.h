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
  bool brings_thread = false;  // It cooperates, so it is worth a thread beyond the width.
};

// This solver's first copy of each of `options.engines` that suits the puzzle. The arguments must
// outlive the instances.
std::vector<EngineInstance> FirstInstances(Blackboard& blackboard, const SolveOptions& options,
                                           const Limits& limits);

// The further copies that join when the puzzle's width, the threads on which its engines race,
// reaches `width`. Those that cooperate all join at a width of 1, one for each thread of `limits`.
std::vector<EngineInstance> FurtherInstances(int width, Blackboard& blackboard,
                                             const SolveOptions& options, const Limits& limits);

// The width that a puzzle is due once its engines have spent `effort`, at most `limits.threads`.
int WidthAfter(Effort effort, const Blackboard& blackboard, const SolveOptions& options,
               const Limits& limits);

}  // namespace ice
