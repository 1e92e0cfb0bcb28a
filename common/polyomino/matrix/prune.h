#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "common/base/flatten.h"
#include "common/polyomino/matrix/bridges.h"
#include "common/polyomino/matrix/strip.h"

namespace ice::polyomino {

// Strip::Prune() for a strip whose MostSquares() says how many squares a boundary can afford. It is
// a template so that the bound is inlined.
template <typename ConcreteStrip>
ICE_FLATTEN size_t PruneWith(const ConcreteStrip& strip, std::span<State> states,
                             const StripCell cell) {
  constexpr size_t kLanes = ProfileFinder::kLanes;
  const int slots = strip.Slots(cell.row);
  ProfileFinder finder;
  size_t kept = 0;
  for (size_t done = 0; done < states.size(); done += kLanes) {
    const std::span<State, kLanes> some(states.data() + done, kLanes);
    const auto [low, high] = finder.Find(some, slots, cell.slot + 1);
    const auto affordable = std::bit_cast<std::array<int16_t, kLanes>>(
        std::array{strip.MostSquares(low, cell), strip.MostSquares(high, cell)});
    for (size_t i = 0; i < std::min(kLanes, states.size() - done); ++i) {
      const int16_t most = std::min(some[i].most, affordable[i]);
      const bool lives = most >= some[i].least;
      states[kept] = some[i];
      states[kept].most = most;
      kept += static_cast<size_t>(lives);
    }
  }
  return kept;
}

}  // namespace ice::polyomino
