#pragma once

#include <memory>
#include <stop_token>

#include "common/rpc/access.h"
#include "common/search/space/spec.h"
#include "coordinator/epoch.h"

namespace ice {

// An epoch over one call of Worker.HostSearch for each member. A thread listens on each call, so
// that the first fault, wherever it is, ends the wait for all. `access` must outlive the epoch.
std::unique_ptr<Epoch> NewGrpcEpoch(const SearchSpec& spec, const Access& access,
                                    const std::stop_token& stop);

}  // namespace ice
