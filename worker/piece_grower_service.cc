#include "worker/piece_grower_service.h"

#include <vector>

#include "common/base/status_macros.h"
#include "common/rpc/chunks.h"
#include "common/rpc/convert_pieces.h"
#include "common/rpc/server.h"

namespace ice {

grpc::Status PieceGrowerService::Grow(grpc::ServerContext* context, Stream* stream) {
  return Serve(*context, access_, [&]() -> absl::Status {
    ICE_ASSIGN_OR_RETURN(const Admission::Ticket call, calls_.Enter());
    Admission::Ticket job;
    for (v1::SeedBatch batch; stream->Read(&batch);) {
      if (batch.opens_job() && job == nullptr) {
        ICE_ASSIGN_OR_RETURN(job, resources_.jobs.Enter());
      }
      ICE_ASSIGN_OR_RETURN(const v1::GrowReply reply, Answer(batch));
      if (!WriteInChunks(*stream, reply)) break;
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<v1::GrowReply> PieceGrowerService::Answer(const v1::SeedBatch& batch) {
  ICE_ASSIGN_OR_RETURN(const polyomino::Query query, FromProto(batch.job()));
  std::vector<polyomino::Seed> seeds;
  for (const std::string& seed : batch.seeds()) seeds.emplace_back(seed.begin(), seed.end());
  absl::StatusOr<polyomino::BatchResult> result;
  resources_.cores.RunTurn(1, {}, [&] { result = polyomino::Grow(query, seeds, {}); });
  ICE_RETURN_IF_ERROR(result.status());
  v1::GrowReply reply;
  *reply.mutable_harvest() = ToProto(*result);
  return reply;
}

}  // namespace ice
