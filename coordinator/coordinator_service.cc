#include "coordinator/coordinator_service.h"

#include <string>
#include <utility>

#include "common/base/status_macros.h"
#include "common/rpc/convert.h"
#include "common/rpc/log.h"
#include "common/rpc/server.h"

namespace ice {

grpc::Status CoordinatorService::Run(
    grpc::ServerContext* context, grpc::ServerReaderWriter<v1::JobEvent, v1::JobRequest>* stream) {
  return ServeLeased(
      *context, workers_.access(), jobs_, [&](const std::stop_token& stop) -> absl::Status {
        ICE_ASSIGN_OR_RETURN(JobCheckpoint checkpoint, snapshots_.CheckpointOf(*context));
        return ServeJob(*stream, workers_.memory(),
                        RunnerFor(*context, stop, std::move(checkpoint)));
      });
}

grpc::Status CoordinatorService::Enumerate(grpc::ServerContext* context,
                                           const v1::PieceOrder* request,
                                           grpc::ServerWriter<v1::PieceEvent>* stream) {
  return ServeLeased(*context, workers_.access(), jobs_, [&](const std::stop_token& stop) {
    return ServeJob(*request, *stream, RunnerFor(*context, stop));
  });
}

JobRunner CoordinatorService::RunnerFor(const grpc::ServerContext& context,
                                        const std::stop_token& stop, JobCheckpoint checkpoint) {
  return [this, client = Caller::Of(context), stop, checkpoint = std::move(checkpoint)](
             const JobRequest& request, const EventSink& sink) {
    return workers_.Run(request, client, sink, stop, checkpoint);
  };
}

grpc::Status CoordinatorService::ListWorkers(grpc::ServerContext* context,
                                             const v1::ListWorkersRequest* /*request*/,
                                             v1::WorkerList* reply) {
  return ServeLeased(*context, workers_.access(), listings_, [&](const std::stop_token& stop) {
    for (const auto& [endpoint, info] : workers_.roster().CallPatiently(stop)) {
      v1::WorkerList::Entry& entry = *reply->add_workers();
      *entry.mutable_endpoint() = ToProto(endpoint);
      if (info.ok()) {
        *entry.mutable_info() = ToProto(*info);
      } else {
        entry.set_problem(std::string(info.status().message()));
      }
    }
    return absl::OkStatus();
  });
}

grpc::Status CoordinatorService::Join(
    grpc::ServerContext* context, grpc::ServerReaderWriter<v1::Joined, v1::JoinRequest>* stream) {
  return Serve(*context, workers_.access(), [&]() -> absl::Status {
    ICE_ASSIGN_OR_RETURN(const Admission::Ticket ticket, members_.Enter());
    v1::JoinRequest request;
    if (!stream->Read(&request)) return absl::InvalidArgumentError("there is no request");
    const Address named = {request.host().empty() ? CallerOf(*context) : request.host(),
                           request.port()};
    ICE_ASSIGN_OR_RETURN(const Address address, ParseAddress(named.ToString(), kWorkerPort));
    workers_.roster().Add(address);
    Log(LogLevel::kInfo, "worker ", address.ToString(), " joined");
    stream->Write(v1::Joined());
    stream->Read(&request);  // Returns when the worker leaves, dies or falls silent.
    workers_.roster().Remove(address);
    Log(LogLevel::kInfo, "worker ", address.ToString(), " left");
    return absl::OkStatus();
  });
}

}  // namespace ice
