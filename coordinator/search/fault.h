#pragma once

#include <span>
#include <string>
#include <vector>

#include "coordinator/team.h"

namespace ice {

// What ended an epoch. Workers are named by their seats.
struct Fault {
  struct LostHost {
    int seat = 0;
    std::string cause;
  };

  struct BrokenLink {
    int from = 0;
    int to = 0;
    std::string cause;
  };

  std::vector<LostHost> lost_hosts = {};
  std::vector<BrokenLink> broken_links = {};

  // Every link had just been tried, and these could not even be opened.
  bool while_connecting = false;

  bool empty() const { return lost_hosts.empty() && broken_links.empty(); }
};

// Charges at least one of the members for a fault that is not empty, so that restarts come to an
// end, unless another of the job's searches has just had one dismissed. That member, or a lost
// host, explains its broken links. Otherwise as few workers are charged as account for them.
// Where either end would do, it is the receiver, unless the sender was short of resources.
void ChargeFault(const Fault& fault, std::span<const Member> members, Team& team);

}  // namespace ice
