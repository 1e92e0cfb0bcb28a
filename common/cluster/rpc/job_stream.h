// Both ends of a job's call: one request in, and events out until the result. Coordinator.Run and
// Worker.RunEngines carry puzzles, and PieceFarm.Enumerate carries pieces.

#pragma once

#include <functional>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/job/result.h"
#include "grpcpp/support/sync_stream.h"
#include "ice/v1/job.pb.h"
#include "ice/v1/pieces.grpc.pb.h"

namespace ice {

// These call `sink` on this thread. A result is the daemon's word, and has passed CheckResult(). An
// error is the connection's, the sink's, or that of a message which makes no sense.
absl::StatusOr<JobResult> FollowJob(grpc::ClientReaderWriter<v1::JobRequest, v1::JobEvent>& stream,
                                    const JobRequest& request, const EventSink& sink);
absl::StatusOr<JobResult> FollowJob(grpc::ClientReader<v1::PieceEvent>& stream,
                                    const polyomino::PieceRequest& request, const EventSink& sink);

using JobRunner = std::function<JobResult(const JobRequest&, const EventSink&)>;

// These relay what `run` reports and answers. A puzzle is read within `memory`.
absl::Status ServeJob(grpc::ServerReaderWriter<v1::JobEvent, v1::JobRequest>& stream,
                      MemoryBudget& memory, const JobRunner& run);
absl::Status ServeJob(const v1::PieceOrder& order, grpc::ServerWriter<v1::PieceEvent>& stream,
                      const JobRunner& run);

}  // namespace ice
