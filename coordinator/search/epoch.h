#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "common/search/host/transport.h"
#include "coordinator/search/fault.h"
#include "coordinator/team.h"

namespace ice {

// One attempt at a search. Its workers hold the positions until it is destroyed. After an error
// every call fails, and fault() says why.
class Epoch : public SearchTransport {
 public:
  struct Invitation {
    Member member;
    bool memory_only = false;  // It must not spill.
  };

  // What came of seating some workers. A failure among these does not end the epoch.
  struct Newcomers {
    // By new seat, which is vacant after an error: ResourceExhausted for too little memory,
    // DataLoss for a folder that it cannot spill to, or else Unavailable.
    std::vector<absl::StatusOr<HostLoad>> loads = {};

    std::vector<Fault::BrokenLink> broken_links = {};  // They must not be used.
  };

  // Seats workers after those that it has, and links everyone.
  virtual absl::StatusOr<Newcomers> Add(std::span<const Invitation> invitations) = 0;

  // Lets go of a host that owns nothing.
  virtual void Vacate(int seat) = 0;

  // Empty unless an error was down to workers or links, in which case another epoch may succeed.
  virtual Fault fault() const = 0;

  // By seat, as of the last round.
  virtual std::vector<int64_t> bytes_sent() const = 0;
};

}  // namespace ice
