// A client's view of the cluster. Given workers, it embeds a coordinator; given a coordinator, it
// calls that daemon.

#pragma once

#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/cluster/net/access.h"
#include "common/cluster/net/worker_info.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/solver/verdict.h"
#include "ice/v1/registry.pb.h"

namespace ice {

// As RunClusterJob(). A coordinator that is lost or out of reach gives Reason::kConnectionLost.
Verdict SubmitJob(const ClusterSettings& cluster, const Access& access, const JobRequest& request,
                  const EventSink& sink, const std::stop_token& stop,
                  SnapshotStore* snapshots = nullptr);

absl::StatusOr<std::vector<RollEntry>> ListPool(const ClusterSettings& cluster,
                                                const Access& access);

absl::StatusOr<v1::JobList> QueryJobs(const ClusterSettings& cluster, const Access& access,
                                      const v1::JobQuery& query);

}  // namespace ice
