#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/cluster/rpc/daemon.h"
#include "common/cluster/settings/address.h"

namespace ice {

// Its pool is `workers`, and those that join.
absl::StatusOr<std::unique_ptr<Daemon>> StartCoordinator(const Address& listen,
                                                         const Access& access,
                                                         const std::vector<Address>& workers);

}  // namespace ice
