#include "cli/remote/cluster_client.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/dialer.h"
#include "common/cluster/rpc/job_stream.h"
#include "coordinator/rpc/grpc_workers.h"
#include "ice/v1/coordinator.grpc.pb.h"

namespace ice {
namespace {

absl::Status CoordinatorFailure(const Address& coordinator, const absl::Status& status) {
  return absl::UnavailableError(
      absl::StrCat("coordinator ", coordinator.ToString(), ": ", status.message()));
}

}  // namespace

Verdict SubmitJob(const ClusterSettings& cluster, const Access& access, const JobRequest& request,
                  const EventSink& sink, const std::stop_token& stop, SnapshotStore* snapshots) {
  if (!cluster.coordinator) {
    return GrpcWorkers(cluster, access).Run(request, Caller::Self(), sink, stop, snapshots);
  }
  absl::Status delivered;
  const auto relay = [&](const JobEvent& event) {
    if (const auto* warning = std::get_if<Warning>(&event)) Log(LogLevel::kWarn, warning->text);
    return delivered = sink(event);
  };
  Call call(access, stop);
  Caller::Self().Introduce(*call.context());
  GrpcClientEnd end(
      v1::Coordinator::Stub(Dial({*cluster.coordinator}, access)).Run(call.context()));
  Verdict verdict = FollowJob(end, request, relay, snapshots);
  ICE_RETURN_IF_ERROR(delivered);
  if (stop.stop_requested()) return absl::CancelledError("cancelled");
  auto* gave_up = std::get_if<GaveUp>(&verdict);
  if (gave_up != nullptr && (gave_up->reason == GaveUp::Reason::kConnectionLost ||
                             gave_up->reason == GaveUp::Reason::kNoWorkers)) {
    gave_up->why = CoordinatorFailure(*cluster.coordinator, gave_up->why);
  }
  return verdict;
}

absl::StatusOr<std::vector<RollEntry>> ListPool(const ClusterSettings& cluster,
                                                const Access& access) {
  if (!cluster.coordinator) return GrpcWorkers(cluster, access).roster().CallPatiently({});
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
  if (!cluster.coordinator) return GrpcWorkers(cluster, access).QueryJobs(query, {});
  auto list = CallOnce({*cluster.coordinator}, access, &v1::JobRegistry::Stub::Query, query);
  if (!list.ok()) return CoordinatorFailure(*cluster.coordinator, list.status());
  return list;
}

}  // namespace ice
