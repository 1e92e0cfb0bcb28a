#pragma once

#include <stop_token>

#include "common/cluster/net/access.h"
#include "common/cluster/settings/address.h"

namespace ice {

// Keeps the worker at `own` in a coordinator's pool until a stop request. The coordinator may start
// later, restart or move: its name is looked up anew for each try.
void StayInPool(const Address& coordinator, const Address& own, const Access& access,
                const std::stop_token& stop);

}  // namespace ice
