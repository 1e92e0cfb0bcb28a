#pragma once

#include <mutex>
#include <optional>

#include "common/cluster/net/access.h"
#include "common/cluster/net/worker_info.h"
#include "common/cluster/rpc/job_stream.h"
#include "ice/v1/worker.grpc.pb.h"
#include "worker/host_call.h"
#include "worker/hosted_search.h"
#include "worker/resources.h"

namespace ice {

// The service ice.v1.Worker. The arguments must outlive it.
class WorkerService : public v1::Worker::Service {
 public:
  WorkerService(const Access& access, WorkerResources& resources);

  // Call it once the server listens.
  void SetWhereabouts(const Address& listening, const std::optional<Address>& advertised);

  grpc::Status Describe(grpc::ServerContext* context, const v1::DescribeRequest* request,
                        v1::WorkerInfo* reply) override;
  grpc::Status RunEngines(grpc::ServerContext* context, ServerJobStream* stream) override;
  grpc::Status HostSearch(grpc::ServerContext* context,
                          grpc::ServerReaderWriter<v1::HostReply, v1::HostOrder>* stream) override;
  grpc::Status Link(grpc::ServerContext* context,
                    grpc::ServerReaderWriter<v1::LinkAck, v1::LinkMessage>* stream) override;

 protected:
  // The last two calls, on any stream. Tests put a faulty one in between.
  grpc::Status HostSearchOn(HostStream& stream, const grpc::ServerContext& context);
  grpc::Status LinkOn(LinkStream& stream, const grpc::ServerContext& context);

 private:
  const Access& access_;
  WorkerResources& resources_;
  EpochDirectory epochs_;
  std::mutex mutex_;
  WorkerInfo info_;
};

}  // namespace ice
