#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "common/base/limits.h"
#include "common/solver/engine.h"
#include "common/solver/solver.h"

namespace ice {

inline constexpr std::string_view kSearchEngine = "search";

// An engine that has yet to be made, and its claim on the cores.
struct Entrant {
  std::string_view name;

  // Effort is shared out in proportion to the weights.
  double weight = 1;

  // It starts once an engine of weight 1 has had this much effort.
  Effort delay = 0;

  std::function<std::unique_ptr<Engine>()> make;
};

// The engines for one puzzle. The arguments must outlive the entrants and their engines.
std::vector<Entrant> ChooseLineup(Blackboard& board, const SolveOptions& options,
                                  const Limits& limits);

}  // namespace ice
