#include "coordinator/coordinator.h"

#include <functional>
#include <string>

#include "common/base/status_macros.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/job_stream.h"
#include "common/cluster/rpc/server.h"
#include "coordinator/rpc/grpc_workers.h"
#include "ice/v1/coordinator.grpc.pb.h"

namespace ice {
namespace {

// Most jobs take two of a worker's places, so a full coordinator still fits on its workers.
constexpr int kMostJobs = 32;

// Each costs a thread, and each job two or three more threads for each member.
constexpr int kMostMembers = 1024;
constexpr int kMostListings = 64;

class Coordinator : public Daemon, v1::Coordinator::Service {
 public:
  Coordinator(const Access& access, const ClusterSettings& pool) : workers_(pool, access) {}

  absl::Status Start(const Address& listen) {
    ICE_ASSIGN_OR_RETURN(server_, Server::Start(listen, access_, {this, &registry_}));
    return absl::OkStatus();
  }

  const Address& address() const override { return server_->address(); }

 private:
  grpc::Status Run(grpc::ServerContext* context, ServerJobStream* stream) override {
    return ServeLeased(*context, access_, jobs_, [&](const std::stop_token& stop) {
      GrpcServerEnd client(*stream, workers_.memory());
      const auto run = [&](const auto& request, const auto& sink, SnapshotStore* snapshots) {
        return workers_.Run(request, Caller::Of(*context), sink, stop, snapshots);
      };
      return ServeJob(client, workers_.memory(), run);
    });
  }

  grpc::Status ListWorkers(grpc::ServerContext* context, const v1::ListWorkersRequest* /*request*/,
                           v1::WorkerList* reply) override {
    return ServeLeased(*context, access_, listings_, [&](const std::stop_token& stop) {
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

  grpc::Status Join(grpc::ServerContext* context,
                    grpc::ServerReaderWriter<v1::Joined, v1::JoinRequest>* stream) override {
    return Serve(*context, access_, [&]() -> absl::Status {
      ICE_ASSIGN_OR_RETURN(const Admission::Ticket ticket, members_.Enter());
      v1::JoinRequest request;
      if (!stream->Read(&request)) return absl::InvalidArgumentError("there is no request");
      const Address named = {request.host().empty() ? IpOfCaller(*context) : request.host(),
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

  GrpcWorkers workers_;
  const Access& access_ = workers_.access();
  JobRegistryService registry_{access_, workers_.jobs(),
                               std::bind_front(&GrpcWorkers::QueryJobs, &workers_)};
  Admission jobs_ = {kMostJobs, "jobs"};
  Admission members_ = {kMostMembers, "workers"};
  Admission listings_ = {kMostListings, "requests for its status"};
  std::unique_ptr<Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Daemon>> StartCoordinator(const Address& listen,
                                                         const Access& access,
                                                         const ClusterSettings& pool) {
  auto daemon = std::make_unique<Coordinator>(access, pool);
  ICE_RETURN_IF_ERROR(daemon->Start(listen));
  return daemon;
}

}  // namespace ice
