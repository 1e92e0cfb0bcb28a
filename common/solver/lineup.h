#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "common/base/limits.h"
#include "common/solver/blackboard.h"
#include "common/solver/engine.h"
#include "common/solver/solver.h"

namespace ice {

inline constexpr std::string_view kSearchEngine = "search";

// An engine's claim on the cores. Effort is shared out in proportion to the weights.
struct Pace {
  Effort delay = 0;  // It starts once an engine of weight 1 has had this much effort.
  double weight = 1;

  // Most engines that will ever decide a puzzle do so early, so the weight drops after a sprint.
  Effort sprint = 0;
  double late_weight = weight;

  // The effort that an engine of weight 1 is due by the time this one has had `spent`.
  double ClockAt(Effort spent) const {
    const Effort early = std::min(spent, sprint);
    return delay + early / weight + (spent - early) / late_weight;
  }
};

// An engine that has yet to be made.
struct Entrant {
  std::string_view name;
  Pace pace;
  std::function<std::unique_ptr<Engine>()> make;
};

// The engines for one puzzle. The arguments must outlive the entrants and their engines.
std::vector<Entrant> ChooseLineup(Blackboard& board, const SolveOptions& options,
                                  const Limits& limits);

}  // namespace ice
