#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/cluster/net/admission.h"
#include "coordinator/job_checkpoint.h"
#include "ice/v1/snapshots.grpc.pb.h"

namespace ice {

inline constexpr const char* kSnapshotsHeader = "ice-snapshots";

// The service ice.v1.Snapshots, which makes a client's checkpoint a store for its job. `access`
// must outlive it.
class SnapshotService : public v1::Snapshots::Service {
 public:
  explicit SnapshotService(const Access& access) : access_(access) {}

  grpc::Status Keep(grpc::ServerContext* context,
                    grpc::ServerReaderWriter<v1::KeeperOrder, v1::KeeperMessage>* stream) override;
  grpc::Status Interrupt(grpc::ServerContext* context, const v1::InterruptRequest* request,
                         v1::Interrupted* reply) override;

  // The checkpoint that a call of Coordinator.Run names, or an empty one if it names none.
  absl::StatusOr<JobCheckpoint> CheckpointOf(const grpc::ServerContext& context);

 private:
  class RemoteStore;

  static constexpr int kMostKeepers = 64;

  absl::StatusOr<std::shared_ptr<RemoteStore>> Find(uint64_t id);

  const Access& access_;
  Admission keepers_ = {kMostKeepers, "checkpoints"};
  std::mutex mutex_;
  std::map<uint64_t, std::shared_ptr<RemoteStore>> stores_;
};

}  // namespace ice
