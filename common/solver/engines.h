// Each method behind the Engine interface. The arguments must outlive the engines.

#pragma once

#include <cstdint>
#include <memory>

#include "common/base/limits.h"
#include "common/plan/anneal/anneal_settings.h"
#include "common/solver/blackboard.h"
#include "common/solver/engine.h"
#include "common/solver/solver.h"

namespace ice {

// Starts over now and then, with a new seed and more patience.
std::unique_ptr<Engine> MakeAnnealEngine(const Blackboard& board, const AnnealSettings& settings,
                                         uint64_t seed, const Limits& limits);

std::unique_ptr<Engine> MakeSatEngine(const Blackboard& board, uint64_t seed, const Limits& limits);

// Publishes its pruning on the blackboard.
std::unique_ptr<Engine> MakeProveEngine(Blackboard& board, const Limits& limits);

// Starts over when the blackboard has new pruning. Takes at most `memory_share` of the budget.
std::unique_ptr<Engine> MakeSearchEngine(const Blackboard& board, const SolveOptions& options,
                                         double memory_share, const Limits& limits);

}  // namespace ice
