#pragma once

#include <span>
#include <vector>

#include "coordinator/pieces/sweep_call.h"

namespace ice {

// How the states of a pass are spread over its hosts.
struct StateShares {
  // For each host. They add up to 1, unless no host has any room.
  std::vector<double> shares;

  // A host keeps its old states until others fetch them, so one that runs ahead may hold twice its
  // share. Where there is no room for that, a pass is run in several *waves*, with a wait for all
  // the hosts after each.
  int waves = 1;
};

// Hosts share by their threads, which is quickest, as far as that leaves each of them half empty.
// If that cannot be, they share by their room alone. Few states go to few hosts, the roomiest.
StateShares ShareStates(const polyomino::MemoryNeed& need,
                        std::span<const SweepCall::Offer> offers);

}  // namespace ice
