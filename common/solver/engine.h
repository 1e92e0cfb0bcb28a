#pragma once

#include <optional>
#include <string>

#include "common/base/limits.h"
#include "common/solver/verdict.h"

namespace ice {

// One method at work on one puzzle. Successive calls may come from different threads, but never
// two at once.
class Engine {
 public:
  struct Turn {
    Effort spent = 0;

    // Ends this engine's run. GaveUp leaves the puzzle to the others.
    std::optional<Verdict> verdict = std::nullopt;
  };

  virtual ~Engine() = default;

  // Works for about `effort`. An engine that can may use `threads`; the others use one.
  virtual Turn Advance(Effort effort, int threads) = 0;

  // What it has done, for --stats.
  virtual std::string Describe() const = 0;
};

}  // namespace ice
