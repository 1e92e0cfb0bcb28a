#pragma once

#include "absl/status/statusor.h"
#include "common/job/pool.h"
#include "common/net/access.h"
#include "common/settings/cluster_settings.h"

namespace ice {

// Asks the daemons, and words their answer.
absl::StatusOr<PoolReply> AnswerAboutPool(const ClusterSettings& cluster, const Access& access,
                                          const PoolRequest& request);

}  // namespace ice
