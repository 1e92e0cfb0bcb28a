#include "coordinator/grpc_workers.h"

#include <functional>
#include <utility>

#include "common/base/machine.h"
#include "common/base/status_macros.h"
#include "common/rpc/convert.h"
#include "common/rpc/dialer.h"
#include "common/rpc/job_stream.h"
#include "coordinator/grpc_epoch.h"
#include "coordinator/grpc_growers.h"
#include "coordinator/run_job.h"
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
      roster_(std::move(named), access_.peer_timeout, std::bind_front(DescribeWorker, access_)),
      memory_(DefaultMemoryLimit()) {}

JobResult GrpcWorkers::Run(const JobRequest& request, const EventSink& sink,
                           const std::stop_token& stop) {
  return RunClusterJob(request, roster_, *this, {.memory = &memory_, .stop = stop}, sink);
}

JobResult GrpcWorkers::RunEngines(const Member& member, const JobRequest& request,
                                  const EventSink& sink, const std::stop_token& stop) const {
  Call call(access_, stop);
  const auto stream = v1::Worker::Stub(Dial(member.endpoint, access_)).RunEngines(call.context());
  ICE_ASSIGN_OR_RETURN(JobResult result, FollowJob(*stream, request, sink));
  return result;
}

std::vector<polyomino::Grower> GrpcWorkers::NewGrowers(const Member& member,
                                                       const polyomino::Query& query) const {
  return NewGrpcGrowers(member, query, access_);
}

std::unique_ptr<Epoch> GrpcWorkers::NewEpoch(std::vector<Member> members,
                                             const std::stop_token& stop) const {
  return NewGrpcEpoch(std::move(members), access_, stop);
}

}  // namespace ice
