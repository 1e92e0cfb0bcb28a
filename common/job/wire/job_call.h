// Both ends of the call that carries a job: one request in, and events out until the verdict.
// job.proto has the messages. They travel over gRPC between machines, and over a socket between a
// command and ice-remote.

#pragma once

#include <functional>

#include "absl/status/status.h"
#include "common/base/memory_budget.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/solver/verdict.h"
#include "ice/v1/job.pb.h"

namespace ice {

// Any thread may write, and one at a time may read.
template <typename Sent, typename Received>
class CallEnd {
 public:
  virtual ~CallEnd() = default;

  // False when the call has ended.
  virtual bool Write(const Sent& message) = 0;

  // An error says why the call has ended.
  virtual absl::Status Read(Received& message) = 0;
};

using ClientEnd = CallEnd<v1::ClientMessage, v1::JobEvent>;
using ServerEnd = CallEnd<v1::JobEvent, v1::ClientMessage>;

// Sends the request, and until the verdict comes calls `sink` and `snapshots` on this thread. If
// there are snapshots, the job is saved in them, and hears when they are interrupted. The verdict
// is the other end's word: nothing here checks it. End the call afterwards.
Verdict FollowJob(ClientEnd& call, const JobRequest& request, const EventSink& sink,
                  SnapshotStore* snapshots);

// The snapshots are null unless the caller keeps some.
using JobRunner = std::function<Verdict(const JobRequest&, const EventSink&, SnapshotStore*)>;

// Reads a request within `memory`, and relays what `run` reports and answers. An error means that
// the request was refused.
absl::Status ServeJob(ServerEnd& call, MemoryBudget& memory, const JobRunner& run);

}  // namespace ice
