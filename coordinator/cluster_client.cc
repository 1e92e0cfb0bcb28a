#include "coordinator/cluster_client.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/machine.h"
#include "common/base/status_macros.h"
#include "common/rpc/convert.h"
#include "common/rpc/dialer.h"
#include "common/rpc/job_stream.h"
#include "coordinator/grpc_workers.h"
#include "coordinator/run_job.h"
#include "ice/v1/coordinator.grpc.pb.h"

namespace ice {

absl::StatusOr<ClusterAnswer> SubmitJob(const ClusterSettings& cluster, const Access& access,
                                        const ClusterJob& job, const JobObserver& observer,
                                        const std::stop_token& stop) {
  if (!cluster.coordinator) {
    GrpcWorkers workers(cluster.workers, access);
    MemoryBudget memory(DefaultMemoryLimit());
    return RunClusterJob(job, workers.roster(), workers, memory, observer, stop);
  }
  Call call(access, stop);
  const auto stream =
      v1::Coordinator::Stub(Dial({*cluster.coordinator}, access)).Run(call.context());
  absl::StatusOr<ClusterAnswer> answer = RequestJob(*stream, job, observer);
  if (answer.ok() || stop.stop_requested()) return answer;
  return CoordinatorFailure(*cluster.coordinator, answer.status());
}

absl::StatusOr<std::vector<RollEntry>> ListPool(const ClusterSettings& cluster,
                                                const Access& access, const std::stop_token& stop) {
  if (!cluster.coordinator)
    return GrpcWorkers(cluster.workers, access).roster().CallPatiently(stop);
  Call call(access, stop);
  v1::WorkerList list;
  const absl::Status status = FromGrpc(v1::Coordinator::Stub(Dial({*cluster.coordinator}, access))
                                           .ListWorkers(call.context(), {}, &list));
  if (!status.ok()) return CoordinatorFailure(*cluster.coordinator, status);
  std::vector<RollEntry> roll;
  for (const v1::WorkerList::Entry& entry : list.workers()) {
    ICE_ASSIGN_OR_RETURN(Endpoint endpoint, FromProto(entry.endpoint()));
    roll.push_back({std::move(endpoint), absl::UnavailableError(entry.problem())});
    if (entry.has_info()) roll.back().info = FromProto(entry.info());
  }
  return roll;
}

absl::Status CoordinatorFailure(const Address& coordinator, const absl::Status& status) {
  if (absl::IsResourceExhausted(status)) return status;
  return absl::UnavailableError(
      absl::StrCat("coordinator ", coordinator.ToString(), ": ", status.message()));
}

}  // namespace ice
