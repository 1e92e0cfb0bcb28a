#pragma once

#include <stop_token>

#include "common/cluster/net/access.h"
#include "common/cluster/net/admission.h"
#include "ice/v1/pieces.grpc.pb.h"
#include "worker/resources.h"

namespace ice {

// The service ice.v1.PieceGrower. The arguments must outlive it.
//
// A call holds one result at most, and between batches nothing but its thread. When its caller has
// gone, it stops waiting for a core, or cuts short the turn that it has.
class PieceGrowerService : public v1::PieceGrower::Service {
 public:
  using Stream = grpc::ServerReaderWriter<v1::GrowReply, v1::SeedBatch>;

  PieceGrowerService(const Access& access, WorkerResources& resources)
      : access_(access),
        resources_(resources),
        calls_(kCallsPerCore * resources.cores.count(), "calls for pieces") {}

  grpc::Status Grow(grpc::ServerContext* context, Stream* stream) override;

 private:
  // Each job keeps two calls open for each core, so that one is always waiting.
  static constexpr int kCallsPerCore = 2 * WorkerResources::kMostJobs;

  // Writes the progress of sweeps to `stream`.
  absl::StatusOr<v1::GrowReply> Answer(const v1::SeedBatch& batch, Stream& stream,
                                       const std::stop_token& stop);

  const Access& access_;
  WorkerResources& resources_;
  Admission calls_;
};

}  // namespace ice
