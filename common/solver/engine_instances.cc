#include "common/solver/engine_instances.h"

#include <algorithm>

#include "common/base/random.h"

namespace ice {
namespace {

// Over all solvers. They deal the copies out in turn, so a further solver speeds up those that
// fewer would run, or adds new ones.
int CountCopies(const EngineSpec& engine, int solvers, int threads) {
  if (engine.copies == Copies::kOne) return 1;
  const int each = engine.copies == Copies::kOnePerThread ? threads : 1;
  return std::max(each * solvers, engine.styles);
}

// An engine leads when it is alone, or when no other can find moves.
bool Leads(const EngineSpec& engine, const EngineSet& engines) {
  return std::ranges::all_of(engines, [&engine](const EngineSpec& other) {
    return &other == &engine || other.concludes == Concludes::kImpossible;
  });
}

bool TakesPart(const EngineSpec& engine, const Blackboard& blackboard, const EngineSet& engines) {
  return !engine.suits || Leads(engine, engines) || engine.suits(blackboard);
}

bool CountsAsSmall(const Blackboard& blackboard, const SolveOptions& options) {
  return options.shortest || blackboard.free_bits() <= kMostBitsOfASmallPuzzle;
}

Pace PaceOf(const EngineSpec& engine, const EngineContext& context) {
  if (context.leads) return {};
  if (CountsAsSmall(context.blackboard, context.options)) return engine.small_pace;
  return context.blackboard.crowded() ? engine.crowded_pace.value_or(engine.big_pace)
                                      : engine.big_pace;
}

EngineInstance InstanceOf(const EngineSpec& engine, int copy, Blackboard& blackboard,
                          const SolveOptions& options, const Limits& limits) {
  const uint64_t seed = Scramble(Scramble(options.seed) + copy);
  const EngineContext context = {blackboard, options, limits,
                                 copy,       seed,    Leads(engine, options.engines)};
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

std::vector<EngineInstance> FurtherInstances(Blackboard& blackboard, const SolveOptions& options,
                                             const Limits& limits) {
  // Threads that no engine takes go to the one that can use several. On a small puzzle the two
  // planners that could have a copy on every thread leave it about half.
  const bool searching = std::ranges::any_of(options.engines, &EngineSpec::exhaustive);
  const int threads =
      searching && CountsAsSmall(blackboard, options) ? (limits.threads + 3) / 4 : limits.threads;

  const auto [index, solvers] = options.share;
  std::vector<EngineInstance> instances;
  for (const EngineSpec& engine : options.engines) {
    if (!TakesPart(engine, blackboard, options.engines)) continue;
    const int copies = CountCopies(engine, solvers, threads);
    for (int copy = index + solvers; copy < copies; copy += solvers) {
      Pace& pace =
          instances.emplace_back(InstanceOf(engine, copy, blackboard, options, limits)).pace;
      pace.weight *= pace.further_share;
      pace.late_weight *= pace.further_share;
    }
  }
  return instances;
}

}  // namespace ice
