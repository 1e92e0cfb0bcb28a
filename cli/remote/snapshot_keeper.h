#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <thread>

#include "absl/status/status.h"
#include "common/base/waiting.h"
#include "common/cluster/net/access.h"
#include "common/cluster/rpc/dialer.h"
#include "coordinator/job_checkpoint.h"
#include "ice/v1/snapshots.grpc.pb.h"

namespace ice {

// The client's end of ice.v1.Snapshots: a thread that reads and writes the checkpoint for a
// coordinator, until this is destroyed. It passes an interruption on as well.
class SnapshotKeeper {
 public:
  // `access` must outlive it.
  SnapshotKeeper(const std::shared_ptr<grpc::Channel>& channel, const Access& access,
                 JobCheckpoint checkpoint, const std::stop_token& stop);
  SnapshotKeeper(const SnapshotKeeper&) = delete;
  SnapshotKeeper& operator=(const SnapshotKeeper&) = delete;
  ~SnapshotKeeper() { stop_.Request(); }

  // Offers the checkpoint, and names it in the headers of the job's call, which has yet to start.
  absl::Status OfferTo(grpc::ClientContext& job_call);

 private:
  void ObeyOrders();
  absl::Status TakeShards(SnapshotStore::Sink sink, bool& ended);
  absl::Status Save(const v1::KeeperOrder::Save& order);
  void Interrupt(uint64_t id);

  v1::Snapshots::Stub stub_;
  const Access& access_;
  const JobCheckpoint checkpoint_;
  ChildStop stop_;
  Call call_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::KeeperMessage, v1::KeeperOrder>> stream_;
  std::jthread thread_;
  std::jthread interrupter_;
};

}  // namespace ice
