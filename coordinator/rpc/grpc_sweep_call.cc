// A SweepCall that is a call of Sweeper.Host.

#include <algorithm>
#include <memory>
#include <string>

#include "common/base/status_macros.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/convert_sweeps.h"
#include "common/cluster/rpc/dialer.h"
#include "coordinator/rpc/grpc_workers.h"
#include "ice/v1/sweeps.grpc.pb.h"

namespace ice {
namespace {

class GrpcSweepCall final : public SweepCall {
 public:
  GrpcSweepCall(const Member& member, const Access& access, const std::stop_token& stop)
      : access_(access),
        stop_(stop),
        channel_(Dial(member.endpoint, access)),
        call_(access, stop),
        stream_(v1::Sweeper::Stub(channel_).Host(call_.context())) {}

  GrpcSweepCall(const GrpcSweepCall&) = delete;
  GrpcSweepCall& operator=(const GrpcSweepCall&) = delete;

  ~GrpcSweepCall() override {
    if (!ended_.ok()) return;
    stream_->WritesDone();
    stream_->Finish();
  }

  absl::StatusOr<Offer> Open(const polyomino::Sweep& sweep) override {
    v1::SweepOrder order;
    *order.mutable_open() = ToProto(sweep);
    ICE_ASSIGN_OR_RETURN(const v1::SweepReply reply, Ask(order));
    const v1::SweepReply::Offer& offer = reply.offer();
    host_ = offer.host();
    return Offer{host_,
                 std::clamp(offer.threads(), 1, kMostThreads),
                 {offer.free_memory(), offer.free_disk()}};
  }

  absl::Status Fetch(const Endpoint& from, uint64_t host, const polyomino::Pass& pass,
                     std::span<const int> shards) override {
    v1::SweepOrder order;
    *order.mutable_fetch()->mutable_from() = ToProto(from);
    v1::StatesRequest& request = *order.mutable_fetch()->mutable_states();
    request.set_host(host);
    *request.mutable_pass() = ToProto(pass);
    request.mutable_shards()->Add(shards.begin(), shards.end());
    return Ask(order).status();
  }

  absl::StatusOr<polyomino::PassResult> RunShards(const polyomino::Pass& pass,
                                                  const polyomino::Pass& next,
                                                  std::span<const int> shards) override {
    v1::SweepOrder order;
    *order.mutable_run()->mutable_pass() = ToProto(pass);
    *order.mutable_run()->mutable_next() = ToProto(next);
    order.mutable_run()->mutable_shards()->Add(shards.begin(), shards.end());
    ICE_ASSIGN_OR_RETURN(const v1::SweepReply reply, Ask(order));
    return FromProto(reply.result(), next);
  }

  absl::Status Read(const polyomino::Pass& pass, polyomino::StatesSink sink) override {
    v1::StatesRequest request;
    request.set_host(host_);
    *request.mutable_pass() = ToProto(pass);
    request.set_copy_all(true);
    return AskForStates(channel_, access_, request, stop_, sink);
  }

  absl::Status Append(const polyomino::Pass& pass, int shard, absl::string_view bytes) override {
    v1::SweepOrder order;
    *order.mutable_append()->mutable_pass() = ToProto(pass);
    order.mutable_append()->mutable_states()->set_shard(shard);
    order.mutable_append()->mutable_states()->set_packed(std::string(bytes));
    return Ask(order).status();
  }

 private:
  static constexpr int kMostThreads = 1024;

  absl::StatusOr<v1::SweepReply> Ask(const v1::SweepOrder& order) {
    ICE_RETURN_IF_ERROR(ended_);
    stream_->Write(order);  // If it fails, so does the read.
    v1::SweepReply reply;
    if (stream_->Read(&reply)) return reply;
    return ended_ = WhyEnded(*stream_);
  }

  const Access& access_;
  const std::stop_token stop_;
  const std::shared_ptr<grpc::Channel> channel_;
  Call call_;
  const std::unique_ptr<grpc::ClientReaderWriter<v1::SweepOrder, v1::SweepReply>> stream_;
  absl::Status ended_;
  uint64_t host_ = 0;
};

}  // namespace

std::unique_ptr<SweepCall> GrpcWorkers::NewSweepCall(const Member& member,
                                                     const std::stop_token& stop) const {
  return std::make_unique<GrpcSweepCall>(member, access_, stop);
}

}  // namespace ice
