#pragma once

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/job/pool.h"

namespace ice {

// Asks the daemons, and words their answer.
absl::StatusOr<PoolReply> AnswerAboutPool(const ClusterSettings& cluster, const Access& access,
                                          const PoolRequest& request);

}  // namespace ice
