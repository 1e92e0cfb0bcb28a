#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/cluster/rpc/daemon.h"
#include "common/cluster/settings/address.h"

namespace ice {

// Its pool is the workers of `pool`, and those that join.
absl::StatusOr<std::unique_ptr<Daemon>> StartCoordinator(const Address& listen,
                                                         const Access& access,
                                                         const ClusterSettings& pool);

}  // namespace ice
