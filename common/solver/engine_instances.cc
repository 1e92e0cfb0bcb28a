#include "common/solver/engine_instances.h"

#include <algorithm>
#include <cmath>

#include "common/base/random.h"

namespace ice {
namespace {

// Copies that race all repeat the same work, and gain only on a puzzle that needs luck. So a puzzle
// begins with two threads, gets a third after about the effort that an ordinary one of its size
// takes, a fourth after four times that, a fifth after nine times, and so on.
constexpr int kFirstWidth = 2;
constexpr Effort kLeastOrdinaryEffort = 50'000;
constexpr Effort kOrdinaryEffortPerDifference = 500;

// Over all solvers. They deal the copies out in turn, so a further solver speeds up those that
// fewer would run, or adds new ones.
int CountCopies(const EngineSpec& engine, int solvers, int threads) {
  if (engine.copies == Copies::kOne) return 1;
  const int each = engine.copies == Copies::kOnePerThread ? threads : 1;
  return std::max(each * solvers, engine.styles);
}

// Whether no other engine can find moves.
bool WorksAlone(const EngineSpec& engine, const EngineSet& engines) {
  return std::ranges::all_of(engines, [&engine](const EngineSpec& other) {
    return &other == &engine || other.concludes == Concludes::kImpossible;
  });
}

bool TakesPart(const EngineSpec& engine, const Blackboard& blackboard, const EngineSet& engines) {
  return !engine.suits || WorksAlone(engine, engines) || engine.suits(blackboard);
}

bool CountsAsSmall(const Blackboard& blackboard, const SolveOptions& options) {
  return options.shortest || blackboard.free_bits() <= kMostBitsOfASmallPuzzle;
}

Pace PaceOf(const EngineSpec& engine, const EngineContext& context) {
  if (context.alone) return {};
  if (engine.pace_for) return engine.pace_for(context.blackboard);
  return CountsAsSmall(context.blackboard, context.options) ? engine.small_pace : engine.big_pace;
}

bool Cooperates(const EngineSpec& engine, const Blackboard& blackboard) {
  return engine.cooperates && engine.cooperates(blackboard);
}

// The engine whose copies take all threads from the beginning: of those that cooperate on the
// puzzle, the one with the most weight. Null if there is none. Each of the others keeps a single
// copy, in case the main one runs out of memory.
const EngineSpec* MainCooperator(const Blackboard& blackboard, const EngineSet& engines) {
  const EngineSpec* main = nullptr;
  for (const EngineSpec& engine : engines) {
    if (!Cooperates(engine, blackboard)) continue;
    if (main == nullptr || engine.big_pace.late_weight > main->big_pace.late_weight) main = &engine;
  }
  return main;
}

EngineInstance InstanceOf(const EngineSpec& engine, int copy, Blackboard& blackboard,
                          const SolveOptions& options, const Limits& limits) {
  const uint64_t seed = Scramble(Scramble(options.seed) + copy);
  const EngineContext context = {blackboard, options, limits,
                                 copy,       seed,    WorksAlone(engine, options.engines)};
  return {engine, PaceOf(engine, context), context};
}

}  // namespace

std::vector<EngineInstance> FirstInstances(Blackboard& blackboard, const SolveOptions& options,
                                           const Limits& limits) {
  const auto [index, solvers] = options.share;
  std::vector<EngineInstance> instances;
  for (const EngineSpec& engine : options.engines) {
    if (index >= CountCopies(engine, solvers, /*threads=*/1)) continue;
    if (!TakesPart(engine, blackboard, options.engines)) continue;
    instances.push_back(InstanceOf(engine, index, blackboard, options, limits));
  }
  return instances;
}

std::vector<EngineInstance> FurtherInstances(int width, Blackboard& blackboard,
                                             const SolveOptions& options, const Limits& limits) {
  // Threads that no engine takes go to the one that can use several. On a small puzzle the two
  // planners that could have a copy on every thread leave it about half.
  const bool searching = std::ranges::any_of(options.engines, &EngineSpec::exhaustive);
  const int threads_per_copy = searching && CountsAsSmall(blackboard, options) ? 4 : 1;

  const EngineSpec* const cooperator = MainCooperator(blackboard, options.engines);
  const int solvers = options.share.count;
  std::vector<EngineInstance> instances;
  for (const EngineSpec& engine : options.engines) {
    if (!TakesPart(engine, blackboard, options.engines)) continue;
    const bool cooperates = Cooperates(engine, blackboard);
    if (cooperates && &engine != cooperator) continue;
    const auto copies_at = [&](int threads) {
      return CountCopies(engine, solvers,
                         cooperates ? limits.threads : (threads - 1) / threads_per_copy + 1);
    };
    const int running = width == 1 ? solvers : copies_at(width - 1);
    for (int copy = running; copy < copies_at(width); ++copy) {
      if (copy % solvers != options.share.index) continue;
      instances.push_back(InstanceOf(engine, copy, blackboard, options, limits));
      instances.back().brings_thread = cooperates;
    }
  }
  return instances;
}

int WidthAfter(Effort effort, const Blackboard& blackboard, const SolveOptions& options,
               const Limits& limits) {
  if (std::ranges::count(options.engines, Copies::kOnePerThread, &EngineSpec::copies) == 0) {
    return limits.threads;
  }
  const Effort ordinary =
      kLeastOrdinaryEffort + kOrdinaryEffortPerDifference * blackboard.differences();
  return std::min(kFirstWidth + static_cast<int>(std::sqrt(effort / ordinary)), limits.threads);
}

}  // namespace ice
