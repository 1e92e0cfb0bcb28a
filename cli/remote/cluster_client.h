// A client's view of the cluster. Given workers, it embeds a coordinator; given a coordinator, it
// calls that daemon.

#pragma once

#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/cluster/net/worker_info.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/job/result.h"
#include "coordinator/job_checkpoint.h"
#include "ice/v1/registry.pb.h"

namespace ice {

// As RunClusterJob(). The error is Unavailable, when the coordinator is lost or out of reach.
absl::StatusOr<JobResult> SubmitJob(const ClusterSettings& cluster, const Access& access,
                                    const JobRequest& request, const EventSink& sink,
                                    const std::stop_token& stop,
                                    const JobCheckpoint& checkpoint = {});

absl::StatusOr<std::vector<RollEntry>> ListPool(const ClusterSettings& cluster,
                                                const Access& access);

absl::StatusOr<v1::JobList> QueryJobs(const ClusterSettings& cluster, const Access& access,
                                      const v1::JobQuery& query);

}  // namespace ice
