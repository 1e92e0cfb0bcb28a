#pragma once

#include "common/rpc/admission.h"
#include "coordinator/grpc_workers.h"
#include "ice/v1/pieces.grpc.pb.h"

namespace ice {

// The service ice.v1.PieceFarm. The arguments must outlive it.
class PieceFarmService : public v1::PieceFarm::Service {
 public:
  PieceFarmService(GrpcWorkers& workers, Admission& jobs) : workers_(workers), jobs_(jobs) {}

  grpc::Status Enumerate(grpc::ServerContext* context, const v1::PieceOrder* request,
                         grpc::ServerWriter<v1::PieceEvent>* stream) override;

 private:
  GrpcWorkers& workers_;
  Admission& jobs_;
};

}  // namespace ice
