#include "common/solver/lineup.h"

#include "common/solver/engines.h"

namespace ice {

std::vector<Entrant> ChooseLineup(Blackboard& board, const SolveOptions& options,
                                  const Limits& limits) {
  return {{.name = "sat", .make = [&] { return MakeSatEngine(board, options.seed, limits); }}};
}

}  // namespace ice
