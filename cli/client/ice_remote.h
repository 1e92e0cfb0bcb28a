// How `ice` and `ipa3` reach the cluster without linking gRPC, which would cost each run 10 ms:
// they start `ice-remote VERB VERSION OPTION...`, from beside themselves or else from PATH.

#pragma once

#include <sys/types.h>

#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/solver/verdict.h"

namespace ice {

// How often ice-remote shows that it is not frozen, while it carries a job.
inline constexpr absl::Duration kHeartbeatInterval = absl::Milliseconds(200);

// As FollowJob(), through an ice-remote that ends with the call, or with this process.
Verdict RunThroughIceRemote(const ClusterFlags& flags, const JobRequest& request,
                            const EventSink& sink, SnapshotStore* snapshots,
                            const std::stop_token& stop);

// Starts an ice-remote that takes a job's call on `socket`. One that is `shielded` is deaf to the
// signals that stop a job, which often go to a whole process group: it must outlive the saving.
absl::StatusOr<pid_t> StartIceRemote(const ClusterFlags& flags, int socket, bool shielded);

// Replaces this process with ice-remote. Returns only if that fails.
absl::Status BecomeIceRemote(const std::string& verb, const ClusterFlags& flags,
                             const std::vector<std::string>& options);

}  // namespace ice
