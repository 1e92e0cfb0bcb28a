#pragma once

#include "absl/status/status.h"
#include "common/cluster/net/access.h"
#include "common/cluster/net/endpoint.h"

namespace ice {

// Asks the standard health service. Needs no token. With neither a token nor an authority there is
// nothing to give away or to check, so it takes any certificate, or a daemon without TLS.
//
// Over loopback, a TLS certificate may bear this machine's name or any that `access` knows of: it
// was made for the other machines, which do not say "localhost".
absl::Status CheckHealth(const Endpoint& endpoint, const Access& access);

}  // namespace ice
