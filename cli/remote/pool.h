// `ice status`, `ice jobs` and `ice cancel`. Each asks the daemons, and prints their answer.

#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "common/cluster/net/access.h"
#include "common/cluster/settings/cluster_settings.h"

namespace ice {

// Unavailable, after the list, when no worker is usable.
absl::Status PrintWorkers(const ClusterSettings& cluster, const Access& access, bool json);

absl::Status PrintJobs(const ClusterSettings& cluster, const Access& access, bool json);
absl::Status CancelJob(const ClusterSettings& cluster, const Access& access, uint32_t id);

}  // namespace ice
