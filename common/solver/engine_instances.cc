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

Pace PaceOf(const EngineSpec& engine, bool small, bool crowded) {
  if (small) return engine.small_pace;
  return crowded ? engine.crowded_pace.value_or(engine.big_pace) : engine.big_pace;
}

Pace OfAFurtherCopy(Pace pace) {
  pace.weight *= pace.further_share;
  pace.late_weight *= pace.further_share;
  return pace;
}

}  // namespace

std::vector<EngineInstance> ChooseInstances(Blackboard& blackboard, const SolveOptions& options,
                                            const Limits& limits) {
  const bool small = options.shortest || IsSmall(blackboard.puzzle());
  // Threads that no engine takes go to the one that can use several. On a small puzzle the two
  // planners that could have a copy on every thread leave it about half.
  const bool searching =
      std::ranges::count(options.engines, Concludes::kEither, &EngineSpec::concludes) > 0;
  const int threads = small && searching ? (limits.threads + 3) / 4 : limits.threads;

  std::vector<EngineInstance> instances;
  for (const EngineSpec& engine : options.engines) {
    const bool leads = Leads(engine, options.engines);
    const Pace pace = leads ? Pace() : PaceOf(engine, small, blackboard.crowded());
    const auto [index, solvers] = options.share;
    for (int copy = index; copy < CountCopies(engine, solvers, threads); copy += solvers) {
      const uint64_t seed = Scramble(Scramble(options.seed) + copy);
      instances.push_back({engine,
                           copy == index ? pace : OfAFurtherCopy(pace),
                           {blackboard, options, limits, copy, seed, leads}});
    }
  }
  return instances;
}

}  // namespace ice
