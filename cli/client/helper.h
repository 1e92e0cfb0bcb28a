// How `ice` and `ipa3` reach the cluster without linking gRPC, which would cost each run 10 ms:
// they start the helper `ice-remote serve VERSION`, from beside themselves or else from PATH, and
// talk to it over a socket on its standard input. It ends with the call, or with this process.

#pragma once

#include <optional>
#include <stop_token>
#include <variant>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/checkpoint/settings.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/job/event.h"
#include "common/job/pool.h"
#include "common/job/request.h"
#include "common/job/result.h"

namespace ice {

struct HelperRequest {
  ClusterSettings cluster;
  std::variant<JobRequest, PoolRequest> work;

  // Where the helper saves a job's searches and carries on from. It gives up with DataLoss when it
  // cannot save them.
  std::optional<CheckpointSettings> checkpoint = {};
};

// The reply is a JobResult or a PoolReply, and is the cluster's word. An error means that the way
// there broke or never opened, so that another try may succeed; or it is the error of `sink`, or
// Cancelled on `stop`. On `interruption` a job is saved in its checkpoint, and then gives up.
template <typename Reply>
absl::StatusOr<Reply> AskHelper(const HelperRequest& request, const EventSink& sink = IgnoreEvent,
                                const std::stop_token& stop = {},
                                const std::stop_token& interruption = {});

inline absl::StatusOr<JobResult> RunThroughHelper(const ClusterSettings& cluster,
                                                  const JobRequest& request, const EventSink& sink,
                                                  const std::stop_token& stop) {
  return AskHelper<JobResult>({cluster, request}, sink, stop);
}

// The rest is the conversation: a packed HelperRequest goes to the helper, and packed
// HelperMessages come back until a reply or an error. Any later frame to it is an interruption.

inline constexpr const char* kHelperVerb = "serve";

// Shows that the helper is not frozen.
struct Heartbeat {
  static constexpr absl::Duration kInterval = absl::Milliseconds(200);
};

using HelperMessage = std::variant<Heartbeat, JobEvent, JobResult, PoolReply, absl::Status>;

}  // namespace ice
