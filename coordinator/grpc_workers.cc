#include "coordinator/grpc_workers.h"

#include <functional>
#include <utility>

#include "common/base/status_macros.h"
#include "common/rpc/convert.h"
#include "common/rpc/dialer.h"
#include "common/rpc/job_stream.h"
#include "coordinator/grpc_epoch.h"
#include "ice/v1/worker.grpc.pb.h"

namespace ice {
namespace {

absl::StatusOr<WorkerInfo> DescribeWorker(const Access& access, const Endpoint& endpoint,
                                          const std::stop_token& stop) {
  Call call(access, stop);
  v1::WorkerInfo reply;
  ICE_RETURN_IF_ERROR(
      FromGrpc(v1::Worker::Stub(Dial(endpoint, access)).Describe(call.context(), {}, &reply)));
  return FromProto(reply);
}

}  // namespace

GrpcWorkers::GrpcWorkers(std::vector<Address> named, Access access)
    : access_(std::move(access)),
      roster_(std::move(named), access_.peer_timeout, std::bind_front(DescribeWorker, access_)) {}

absl::StatusOr<ClusterAnswer> GrpcWorkers::RunEngines(const Member& member, const ClusterJob& job,
                                                      const JobObserver& observer,
                                                      const std::stop_token& stop) const {
  Call call(access_, stop);
  const auto stream = v1::Worker::Stub(Dial(member.endpoint, access_)).RunEngines(call.context());
  return RequestJob(*stream, job, observer);
}

std::unique_ptr<Epoch> GrpcWorkers::NewEpoch(std::vector<Member> members,
                                             const std::stop_token& stop) const {
  return NewGrpcEpoch(std::move(members), access_, stop);
}

}  // namespace ice
