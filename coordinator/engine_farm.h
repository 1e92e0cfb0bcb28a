#pragma once

#include <stop_token>

#include "absl/status/statusor.h"
#include "coordinator/campaign.h"

namespace ice {

// Runs share number `share` of `engines`, on the worker of that number.
// Each share tries what no other does, so a lost worker's moves to another worker.
//
// ResourceExhausted when the engines gave up, and Unavailable when no worker is left.
absl::StatusOr<ClusterAnswer> RunEngineShare(const Campaign& campaign, const EngineSet& engines,
                                             int share, const std::stop_token& stop);

}  // namespace ice
