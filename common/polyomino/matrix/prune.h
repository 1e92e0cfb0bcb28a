// Strip::Prune() for a strip whose MostSquares() says how many squares a boundary can afford. It is
// the hottest loop of a sweep, so it is compiled for each strip, and again for newer processors.

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "common/base/flatten.h"
#include "common/base/processor.h"
#include "common/polyomino/matrix/bridges.h"
#include "common/polyomino/matrix/strip.h"

namespace ice::polyomino {

template <typename ConcreteStrip>
ICE_FLATTEN size_t PruneAnywhere(const ConcreteStrip& strip, std::span<State> states,
                                 const Site site) {
  size_t kept = 0;
  for (std::span rest = states; !rest.empty();) {
    const std::span some = rest.first(std::min(rest.size(), BridgeFinder::kLanes));
    rest = rest.subspan(some.size());
    const BridgeFinder bridges(some, site.slot + 1);
    for (size_t i = 0; i < some.size(); ++i) {
      const State& state = some[i];
      const int most =
          std::min<int>(state.most, strip.MostSquares(state.boundary, bridges[i], site));
      const bool lives = most >= state.least;
      states[kept] = state;
      states[kept].most = static_cast<uint8_t>(most);
      kept += static_cast<size_t>(lives);
    }
  }
  return kept;
}

#ifdef __x86_64__
template <typename ConcreteStrip>
[[gnu::target("avx2,bmi,bmi2")]] ICE_FLATTEN size_t PruneWithAvx2(const ConcreteStrip& strip,
                                                                  std::span<State> states,
                                                                  const Site site) {
  return PruneAnywhere(strip, states, site);
}
#endif

template <typename ConcreteStrip>
size_t PruneWith(const ConcreteStrip& strip, std::span<State> states, const Site& site) {
#ifdef __x86_64__
  if (HasAvx2()) return PruneWithAvx2(strip, states, site);
#endif
  return PruneAnywhere(strip, states, site);
}

}  // namespace ice::polyomino
