// Both ends of the conversation that Coordinator.Run and Worker.RunEngines share: one job in, and
// events out until the answer.

#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/handover/job.h"
#include "grpcpp/support/sync_stream.h"
#include "ice/v1/job.pb.h"

namespace ice {

using JobCallerStream = grpc::ClientReaderWriterInterface<v1::JobRequest, v1::JobEvent>;
using JobServerStream = grpc::ServerReaderWriterInterface<v1::JobEvent, v1::JobRequest>;

// Calls the observer on this thread. Moves that do not solve the puzzle are an Internal error.
absl::StatusOr<ClusterAnswer> RequestJob(JobCallerStream& stream, const ClusterJob& job,
                                         const JobObserver& observer);

// Reads the job, within `memory`, and relays what `run` observes and answers.
absl::Status ServeJob(
    JobServerStream& stream, MemoryBudget& memory,
    absl::FunctionRef<absl::StatusOr<ClusterAnswer>(const ClusterJob&, const JobObserver&)> run);

}  // namespace ice
