#include "worker/piece_grower_service.h"

#include <algorithm>
#include <vector>

#include "common/base/status_macros.h"
#include "common/cluster/rpc/chunks.h"
#include "common/cluster/rpc/server.h"
#include "common/job/wire/convert_pieces.h"

namespace ice {

grpc::Status PieceGrowerService::Grow(grpc::ServerContext* context, Stream* stream) {
  return ServeLeased(*context, access_, calls_, [&](const std::stop_token& stop) -> absl::Status {
    Admission::Ticket job;
    for (v1::SeedBatch batch; stream->Read(&batch);) {
      if (batch.opens_job() && job == nullptr) {
        ICE_ASSIGN_OR_RETURN(job, resources_.jobs.Enter());
      }
      ICE_ASSIGN_OR_RETURN(const v1::GrowReply reply, Answer(batch, stop));
      if (!WriteInChunks(*stream, reply)) break;
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<v1::GrowReply> PieceGrowerService::Answer(const v1::SeedBatch& batch,
                                                         const std::stop_token& stop) {
  ICE_ASSIGN_OR_RETURN(const polyomino::Query query, FromProto(batch.job()));
  std::vector<polyomino::Seed> seeds;
  for (const std::string& seed : batch.seeds()) seeds.emplace_back(seed.begin(), seed.end());
  const Limits limits = {.threads = std::clamp(batch.threads(), 1, resources_.cores.count()),
                         .memory = &resources_.memory,
                         .stop = stop};
  const polyomino::GrowHooks hooks = {.take_turn = [&](absl::FunctionRef<void()> turn) {
    resources_.cores.RunTurn(limits.threads, stop, turn);
  }};
  ICE_ASSIGN_OR_RETURN(const polyomino::BatchResult result,
                       polyomino::Grow(query, seeds, limits, hooks));
  v1::GrowReply reply;
  *reply.mutable_result() = ToProto(result);
  return reply;
}

}  // namespace ice
