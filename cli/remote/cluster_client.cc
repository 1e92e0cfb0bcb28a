#include "cli/remote/cluster_client.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/remote/snapshot_keeper.h"
#include "common/base/status_macros.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/convert_pieces.h"
#include "common/cluster/rpc/dialer.h"
#include "common/cluster/rpc/job_stream.h"
#include "coordinator/rpc/grpc_workers.h"
#include "ice/v1/coordinator.grpc.pb.h"
#include "ice/v1/pieces.grpc.pb.h"

namespace ice {
namespace {

absl::Status CoordinatorFailure(const Address& coordinator, const absl::Status& status) {
  return absl::UnavailableError(
      absl::StrCat("coordinator ", coordinator.ToString(), ": ", status.message()));
}

absl::StatusOr<JobResult> CallCoordinator(const Address& coordinator, const Access& access,
                                          const JobRequest& request, const EventSink& sink,
                                          const std::stop_token& stop,
                                          const JobCheckpoint& checkpoint) {
  Call call(access, stop);
  Caller::Self().Introduce(*call.context());
  const auto channel = Dial({coordinator}, access);
  if (const auto* pieces = std::get_if<polyomino::PieceRequest>(&request)) {
    return FollowJob(*v1::PieceFarm::Stub(channel).Enumerate(call.context(), ToProto(*pieces)),
                     *pieces, sink);
  }
  std::optional<SnapshotKeeper> keeper;
  if (checkpoint.snapshots != nullptr) {
    ICE_RETURN_IF_ERROR(keeper.emplace(channel, access, checkpoint, stop).OfferTo(*call.context()));
  }
  return FollowJob(*v1::Coordinator::Stub(channel).Run(call.context()), request, sink);
}

}  // namespace

absl::StatusOr<JobResult> SubmitJob(const ClusterSettings& cluster, const Access& access,
                                    const JobRequest& request, const EventSink& sink,
                                    const std::stop_token& stop, const JobCheckpoint& checkpoint) {
  if (!cluster.coordinator) {
    return GrpcWorkers(cluster.workers, access)
        .Run(request, Caller::Self(), sink, stop, checkpoint);
  }
  absl::Status delivered;
  const auto relay = [&](const JobEvent& event) { return delivered = sink(event); };
  absl::StatusOr<JobResult> result =
      CallCoordinator(*cluster.coordinator, access, request, relay, stop, checkpoint);
  if (!delivered.ok()) return GaveUp(delivered);
  if (stop.stop_requested()) return GaveUp(absl::CancelledError("cancelled"));
  if (!result.ok()) return CoordinatorFailure(*cluster.coordinator, result.status());
  const absl::Status status = StatusOf(*result);
  if (status.ok() || absl::IsResourceExhausted(status) || absl::IsAborted(status)) return result;
  return GaveUp(CoordinatorFailure(*cluster.coordinator, status));
}

absl::StatusOr<std::vector<RollEntry>> ListPool(const ClusterSettings& cluster,
                                                const Access& access) {
  if (!cluster.coordinator) return GrpcWorkers(cluster.workers, access).roster().CallPatiently({});
  const auto list =
      CallOnce({*cluster.coordinator}, access, &v1::Coordinator::Stub::ListWorkers, {});
  if (!list.ok()) return CoordinatorFailure(*cluster.coordinator, list.status());
  std::vector<RollEntry> roll;
  for (const v1::WorkerList::Entry& entry : list->workers()) {
    ICE_ASSIGN_OR_RETURN(Endpoint endpoint, FromProto(entry.endpoint()));
    roll.push_back({std::move(endpoint), absl::UnavailableError(entry.problem())});
    if (entry.has_info()) roll.back().info = FromProto(entry.info());
  }
  return roll;
}

absl::StatusOr<v1::JobList> QueryJobs(const ClusterSettings& cluster, const Access& access,
                                      const v1::JobQuery& query) {
  if (!cluster.coordinator) return GrpcWorkers(cluster.workers, access).QueryJobs(query, {});
  auto list = CallOnce({*cluster.coordinator}, access, &v1::JobRegistry::Stub::Query, query);
  if (!list.ok()) return CoordinatorFailure(*cluster.coordinator, list.status());
  return list;
}

}  // namespace ice
