#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/solver/blackboard.h"
#include "common/solver/solver.h"
#include "common/solver/verdict.h"

namespace ice {

// What an engine is made from. All that it refers to outlives the engine.
struct EngineContext {
  Blackboard& blackboard;
  const SolveOptions& options;
  const Limits& limits;
  int copy = 0;        // Its number among the copies of its engine, over all solvers of the puzzle.
  uint64_t seed = 0;   // Differs from copy to copy.
  bool alone = false;  // No other engine can find moves, so this one may take all the memory.

  const Puzzle& puzzle() const { return blackboard.puzzle(); }
};

// One method at work on one puzzle. Successive calls may come from different threads, but never
// two at once.
class Engine {
 public:
  struct Turn {
    Effort spent = 0;

    // Ends this engine's run. GaveUp leaves the puzzle to the others.
    std::optional<Verdict> verdict = std::nullopt;

    // What a planner has left to mend. Those that do better than the others get more turns.
    std::optional<int64_t> flaws = std::nullopt;

    // It has nothing to do until another copy of its engine has had a turn.
    bool idle = false;

    // No solution of its puzzle has fewer moves.
    int64_t least_moves = 0;
  };

  virtual ~Engine() = default;

  // Works for about `effort`. An engine that can may use `threads`; the others use one.
  virtual Turn Advance(Effort effort, int threads) = 0;

  // What it has done, for --stats.
  virtual std::string Describe() const = 0;
};

// The turn of a method that can find moves, but proves nothing.
template <typename Planner>
Engine::Turn AdvancePlanner(Planner& planner, Effort effort) {
  const Effort before = planner.effort();
  absl::StatusOr<std::optional<Moves>> result = planner.Advance(effort);
  const Effort spent = planner.effort() - before;
  if (!result.ok()) return {spent, GaveUp{result.status()}};
  if (std::optional<Moves>& moves = *result) return {spent, Solved{*std::move(moves)}};
  return {spent};
}

// The same in short steps, so that it soon notices that another engine has answered. For planners
// that lose nothing by pausing. Ends early when a step does no work.
template <typename Planner>
Engine::Turn AdvancePlannerInSteps(Planner& planner, Effort effort, const std::stop_token& stop) {
  constexpr Effort kStep = 20;
  for (Effort spent = 0;;) {
    Engine::Turn turn = AdvancePlanner(planner, std::min(kStep, effort - spent));
    const bool worked = turn.spent > 0;
    turn.spent = spent += turn.spent;
    if (turn.verdict || !worked || spent >= effort || stop.stop_requested()) return turn;
  }
}

}  // namespace ice
