// A client's view of the cluster. Given workers, it embeds a coordinator; given a coordinator, it
// calls that daemon. This header includes no gRPC.

#pragma once

#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "common/handover/job.h"
#include "common/rpc/access.h"
#include "common/rpc/worker_info.h"
#include "common/settings/cluster_settings.h"

namespace ice {

// As RunClusterJob(). A coordinator that is lost or unusable is Unavailable too.
absl::StatusOr<ClusterAnswer> SubmitJob(const ClusterSettings& cluster, const Access& access,
                                        const ClusterJob& job, const JobObserver& observer,
                                        const std::stop_token& stop);

absl::StatusOr<std::vector<RollEntry>> ListPool(const ClusterSettings& cluster,
                                                const Access& access, const std::stop_token& stop);

// Names the coordinator in an error from a call to it, and makes any but giving up Unavailable.
absl::Status CoordinatorFailure(const Address& coordinator, const absl::Status& status);

}  // namespace ice
