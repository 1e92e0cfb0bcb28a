#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "coordinator/team.h"

namespace ice {

// What ended an epoch. Workers are named by their seats.
struct Fault {
  struct HostFailure {
    int seat = 0;
    absl::Status cause;
  };

  struct BrokenLink {
    int from = 0;
    int to = 0;
    absl::Status cause;
  };

  std::vector<HostFailure> lost_hosts = {};
  std::vector<BrokenLink> broken_links = {};

  // It had no room for more positions, which is not held against it. The cause is ResourceExhausted
  // for its memory, and DataLoss for its disk.
  std::optional<HostFailure> full_host = {};

  // Every link had just been tried, and these could not even be opened.
  bool while_connecting = false;

  bool blames_anyone() const { return !lost_hosts.empty() || !broken_links.empty(); }
};

// Tells the team whose failure a fault was. Somebody is always charged for lost hosts or broken
// links, so that restarts come to an end.
//
// A link is not charged if a host was lost, or if another search of the job has just had one of its
// ends dismissed: that explains it. For the rest, as few workers are charged as account for them
// all. Where either end would do it is the receiver, unless the sender was short of resources.
void ChargeFault(const Fault& fault, std::span<const Member> members, Team& team);

}  // namespace ice
