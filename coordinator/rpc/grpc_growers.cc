// Growers that each hold a call of PieceGrower.Grow, over one connection to their worker.

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "common/base/status_macros.h"
#include "common/cluster/rpc/chunks.h"
#include "common/cluster/rpc/dialer.h"
#include "common/job/wire/convert_pieces.h"
#include "coordinator/rpc/grpc_workers.h"
#include "ice/v1/pieces.grpc.pb.h"

namespace ice {
namespace {

// While one call's batch is on a worker's thread, the other's is on the network.
constexpr int kCallsPerThread = 2;
constexpr int kMostThreadsPerWorker = 1024;

// Opened by its first batch.
class GrowCall {
 public:
  GrowCall(std::shared_ptr<grpc::Channel> channel, const Member& member,
           const polyomino::Query& query, polyomino::ProgressSink on_progress, const Access& access,
           bool opens_job)
      : channel_(std::move(channel)),
        worker_(member.endpoint.ToString()),
        query_(query),
        on_progress_(std::move(on_progress)),
        access_(access),
        opens_job_(opens_job) {}

  absl::StatusOr<polyomino::BatchResult> Grow(std::span<const polyomino::Seed> seeds,
                                              const Limits& limits) {
    v1::SeedBatch batch;
    *batch.mutable_query() = ToProto(query_);
    batch.set_threads(limits.threads);
    for (const polyomino::Seed& seed : seeds) {
      batch.add_seeds(std::string(seed.begin(), seed.end()));
    }
    if (stream_ == nullptr) {
      stream_ = v1::PieceGrower::Stub(channel_).Grow(call_.emplace(access_, limits.stop).context());
      batch.set_opens_job(opens_job_);
    }
    stream_->Write(batch);  // If it fails, so does the read.
    v1::GrowReply reply;
    do {
      ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(*stream_, reply));
      if (!read) return WhyEnded(*stream_);
      if (reply.has_progress()) on_progress_(FromProto(reply.progress()));
    } while (reply.has_progress());
    if (!reply.has_result()) return absl::InternalError("its reply is empty");
    ICE_ASSIGN_OR_RETURN(polyomino::BatchResult result, FromProto(reply.result(), query_));
    result.worker = worker_;
    return result;
  }

 private:
  const std::shared_ptr<grpc::Channel> channel_;
  const std::string worker_;
  const polyomino::Query query_;
  const polyomino::ProgressSink on_progress_;
  const Access& access_;
  const bool opens_job_;
  std::optional<Call> call_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::SeedBatch, v1::GrowReply>> stream_;
};

}  // namespace

std::vector<polyomino::Grower> GrpcWorkers::NewGrowers(
    const Member& member, const polyomino::Query& query,
    const polyomino::ProgressSink& on_progress) const {
  const std::shared_ptr<grpc::Channel> channel = Dial(member.endpoint, access_);
  std::vector<polyomino::Grower> growers(kCallsPerThread *
                                         std::clamp(member.info.threads, 1, kMostThreadsPerWorker));
  for (polyomino::Grower& grower : growers) {
    const bool first = &grower == &growers.front();
    grower = std::bind_front(
        &GrowCall::Grow,
        std::make_shared<GrowCall>(channel, member, query, on_progress, access_, first));
  }
  return growers;
}

}  // namespace ice
