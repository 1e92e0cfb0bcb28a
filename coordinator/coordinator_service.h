#pragma once

#include "common/base/memory_budget.h"
#include "common/rpc/admission.h"
#include "common/rpc/job_stream.h"
#include "coordinator/grpc_workers.h"
#include "coordinator/snapshot_service.h"
#include "ice/v1/coordinator.grpc.pb.h"
#include "ice/v1/pieces.grpc.pb.h"

namespace ice {

// The services ice.v1.Coordinator and ice.v1.PieceFarm. `workers` must outlive them.
class CoordinatorService : public v1::Coordinator::Service, public v1::PieceFarm::Service {
 public:
  explicit CoordinatorService(GrpcWorkers& workers) : workers_(workers) {}

  // To be served beside the others.
  SnapshotService& snapshots() { return snapshots_; }

  grpc::Status Run(grpc::ServerContext* context,
                   grpc::ServerReaderWriter<v1::JobEvent, v1::JobRequest>* stream) override;
  grpc::Status Enumerate(grpc::ServerContext* context, const v1::PieceOrder* request,
                         grpc::ServerWriter<v1::PieceEvent>* stream) override;
  grpc::Status ListWorkers(grpc::ServerContext* context, const v1::ListWorkersRequest* request,
                           v1::WorkerList* reply) override;
  grpc::Status Join(grpc::ServerContext* context,
                    grpc::ServerReaderWriter<v1::Joined, v1::JoinRequest>* stream) override;

 private:
  // Most jobs take two of a worker's places, so a full coordinator still fits on its workers.
  static constexpr int kMostJobs = 32;

  // Each costs a thread, and each job two or three more threads for each member.
  static constexpr int kMostMembers = 1024;
  static constexpr int kMostListings = 64;

  JobRunner RunnerFor(const grpc::ServerContext& context, const std::stop_token& stop,
                      JobCheckpoint checkpoint = {});

  GrpcWorkers& workers_;
  SnapshotService snapshots_{workers_.access()};
  Admission jobs_ = {kMostJobs, "jobs"};
  Admission members_ = {kMostMembers, "workers"};
  Admission listings_ = {kMostListings, "requests for its status"};
};

}  // namespace ice
