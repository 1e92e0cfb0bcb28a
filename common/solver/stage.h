#pragma once

#include <optional>
#include <string>

#include "common/solver/engine.h"
#include "common/solver/portfolio.h"
#include "common/solver/split_puzzle.h"
#include "common/solver/stats_recorder.h"

namespace ice {

// A smaller puzzle that an engine needs solved on its way. The engine passes its turns on until one
// has a verdict. That verdict is about the stage: if it is impossible, the engine's own puzzle may
// still have a solution.
//
// Its moves are remembered as those of a part are, so they outlast a lost worker, and with
// --checkpoint a stopped job.
class Stage : public Engine {
 public:
  // `parent` is the context of the engine that asks.
  Stage(const EngineContext& parent, Puzzle puzzle, EngineSet engines);

  Turn Advance(Effort effort, int threads) override;
  std::string Describe() const override;

 private:
  const Puzzle puzzle_;
  const SolveOptions options_;
  const Limits& limits_;
  StatsRecorder recorder_{options_};

  // Both from the first turn on.
  std::optional<SplitPuzzle> parts_;
  std::optional<Portfolio> portfolio_;
};

}  // namespace ice
