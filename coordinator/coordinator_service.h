#pragma once

#include "common/base/memory_budget.h"
#include "common/rpc/admission.h"
#include "coordinator/grpc_workers.h"
#include "ice/v1/coordinator.grpc.pb.h"

namespace ice {

// The service ice.v1.Coordinator. The arguments must outlive it.
class CoordinatorService : public v1::Coordinator::Service {
 public:
  CoordinatorService(GrpcWorkers& workers, Admission& jobs, MemoryBudget& memory)
      : workers_(workers), jobs_(jobs), memory_(memory) {}

  grpc::Status Run(grpc::ServerContext* context,
                   grpc::ServerReaderWriter<v1::JobEvent, v1::JobRequest>* stream) override;
  grpc::Status ListWorkers(grpc::ServerContext* context, const v1::ListWorkersRequest* request,
                           v1::WorkerList* reply) override;
  grpc::Status Join(grpc::ServerContext* context,
                    grpc::ServerReaderWriter<v1::Joined, v1::JoinRequest>* stream) override;

 private:
  // Each costs a thread, and each job two or three more threads for each member.
  static constexpr int kMostMembers = 1024;
  static constexpr int kMostListings = 64;

  GrpcWorkers& workers_;
  Admission& jobs_;
  MemoryBudget& memory_;
  Admission members_ = {kMostMembers, "workers"};
  Admission listings_ = {kMostListings, "requests for its status"};
};

}  // namespace ice
