// How `ice` and `ipa3` reach the cluster without linking gRPC, which would cost each run 10 ms:
// they start the helper `ice-remote serve VERSION`, from beside themselves or else from PATH, and
// talk to it over a socket on its standard input. It ends with the call, or with this process.

#pragma once

#include <stop_token>
#include <variant>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/checkpoint/settings.h"
#include "common/job/event.h"
#include "common/job/pool.h"
#include "common/job/request.h"
#include "common/job/result.h"
#include "common/settings/cluster_settings.h"

namespace ice {

// A result is the cluster's word. An error means that the way there broke or never opened, so that
// another try may succeed; or it is the error of `sink`, or Cancelled on a stop request.
absl::StatusOr<JobResult> RunThroughHelper(const ClusterSettings& cluster,
                                           const JobRequest& request, const EventSink& sink,
                                           const std::stop_token& stop);

// A job whose searches the helper saves in a checkpoint, and carries on from there.
struct CheckpointedJob {
  JobRequest request;
  CheckpointSettings settings;
};

// The same for such a job. On `interruption` it is saved, and then gives up. It gives up with
// DataLoss when it cannot be saved.
absl::StatusOr<JobResult> RunThroughHelperSaving(const ClusterSettings& cluster,
                                                 const CheckpointedJob& job, const EventSink& sink,
                                                 const std::stop_token& stop,
                                                 const std::stop_token& interruption);

absl::StatusOr<PoolReply> AskThroughHelper(const ClusterSettings& cluster,
                                           const PoolRequest& request);

// The rest is the conversation: a packed ClusterSettings and a packed HelperRequest go to the
// helper, and packed HelperMessages come back until a result, a reply or an error. Any later
// frame to the helper is an interruption.

inline constexpr const char* kHelperVerb = "serve";

// Shows that the helper is not frozen.
struct Heartbeat {
  static constexpr absl::Duration kInterval = absl::Milliseconds(200);
};

using HelperRequest = std::variant<JobRequest, PoolRequest, CheckpointedJob>;
using HelperMessage = std::variant<Heartbeat, JobEvent, JobResult, PoolReply, absl::Status>;

}  // namespace ice
