#pragma once

#include <string>
#include <vector>

#include "coordinator/roster.h"

namespace ice {

// Workers "w:1" to "w:N", whose ids are their ports. No name is looked up.
inline Roster FakeRoster(int workers, Roster::Prober probe = {}) {
  std::vector<Address> addresses;
  for (int port = 1; port <= workers; ++port) addresses.push_back({"w", port});
  if (!probe) {
    probe = [](const Endpoint& endpoint, const std::stop_token&) {
      return WorkerInfo{.id = static_cast<uint64_t>(endpoint.address.port), .threads = 2};
    };
  }
  return {addresses, absl::Minutes(1), probe, [](const Address& address, const std::stop_token&) {
            return std::vector<Endpoint>{{address}};
          }};
}

}  // namespace ice
