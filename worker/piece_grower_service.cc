#include "worker/piece_grower_service.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "common/base/allocator.h"
#include "common/base/status_macros.h"
#include "common/cluster/rpc/chunks.h"
#include "common/cluster/rpc/server.h"
#include "common/job/wire/convert_pieces.h"
#include "common/polyomino/farm/table_fork.h"

namespace ice {

grpc::Status PieceGrowerService::Grow(grpc::ServerContext* context, Stream* stream) {
  return ServeLeased(*context, access_, calls_, [&](const std::stop_token& stop) -> absl::Status {
    Admission::Ticket job;
    for (v1::SeedBatch batch; stream->Read(&batch);) {
      if (batch.opens_job() && job == nullptr) {
        ICE_ASSIGN_OR_RETURN(job, resources_.jobs.Enter());
      }
      ICE_ASSIGN_OR_RETURN(const v1::GrowReply reply, Answer(batch, *stream, stop));
      if (!WriteInChunks(*stream, reply)) break;
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<v1::GrowReply> PieceGrowerService::Answer(const v1::SeedBatch& batch, Stream& stream,
                                                         const std::stop_token& stop) {
  ICE_ASSIGN_OR_RETURN(const polyomino::Query query, FromProto(batch.query()));
  std::vector<polyomino::Seed> seeds;
  for (const std::string& seed : batch.seeds()) seeds.emplace_back(seed.begin(), seed.end());
  const Limits limits = {.threads = std::clamp(batch.threads(), 1, resources_.cores.count()),
                         .memory = &resources_.memory,
                         .stop = stop};
  std::shared_ptr<SpillFile> spill;
  if (HasSweeps(query)) {
    ICE_ASSIGN_OR_RETURN(spill, resources_.ShareSpillFile());
  }
  const auto take_turn = [&](absl::FunctionRef<void()> turn) {
    resources_.cores.RunTurn(1, stop, turn);
  };
  const auto tell = [&stream](const polyomino::SweepProgress& progress) {
    v1::GrowReply news;
    *news.mutable_progress() = ToProto(progress);
    stream.Write(news);
  };
  const polyomino::GrowOptions options = {take_turn, tell, spill.get()};
  ICE_ASSIGN_OR_RETURN(const polyomino::BatchResult result,
                       polyomino::Grow(query, seeds, limits, options));
  if (!seeds.empty() && IsLargeSweep(query, seeds.front())) ReturnFreeMemory();
  v1::GrowReply reply;
  *reply.mutable_result() = ToProto(result);
  return reply;
}

}  // namespace ice
