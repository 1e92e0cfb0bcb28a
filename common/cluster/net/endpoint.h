#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/cluster/settings/address.h"

namespace ice {

// One daemon. A host name may stand for several.
struct Endpoint {
  Address address;      // Its host is the name that a TLS certificate must bear.
  std::string ip = {};  // Empty for whichever address of the host answers.

  // "lab3:7461", or "lab3:7461@10.0.0.3" when the host is a name and the address is chosen.
  std::string ToString() const;

  bool IsLoopback() const;

  friend auto operator<=>(const Endpoint&, const Endpoint&) = default;
};

// Every address of the host, from the system's resolver; Unavailable when it has none. Returns at
// once on a stop request, however slow the name server.
absl::StatusOr<std::vector<Endpoint>> Resolve(const Address& address,
                                              const std::stop_token& stop = {});

// This machine's name. Empty if it has none.
std::string OwnHostName();

}  // namespace ice
