#include "cli/remote/snapshot_keeper.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/cluster/rpc/chunks.h"
#include "coordinator/rpc/snapshot_service.h"

namespace ice {
namespace {

v1::KeeperMessage OutcomeMessage(const absl::Status& status) {
  v1::KeeperMessage message;
  message.mutable_outcome()->set_code(static_cast<int>(status.code()));
  message.mutable_outcome()->set_message(std::string(status.message()));
  return message;
}

}  // namespace

SnapshotKeeper::SnapshotKeeper(const std::shared_ptr<grpc::Channel>& channel, const Access& access,
                               JobCheckpoint checkpoint, const std::stop_token& stop)
    : stub_(channel),
      access_(access),
      checkpoint_(std::move(checkpoint)),
      stop_(stop),
      call_(access, stop_.token()) {}

absl::Status SnapshotKeeper::OfferTo(grpc::ClientContext& job_call) {
  stream_ = stub_.Keep(call_.context());
  v1::KeeperMessage offer;
  offer.mutable_offer()->set_interval_microseconds(
      absl::ToInt64Microseconds(checkpoint_.snapshots->interval()));
  v1::KeeperOrder reply;
  if (!stream_->Write(offer) || !stream_->Read(&reply)) {
    const absl::Status why = WhyEnded(*stream_);
    return absl::IsUnimplemented(why) ? absl::UnavailableError("it is too old for --checkpoint")
                                      : why;
  }
  job_call.AddMetadata(kSnapshotsHeader, absl::StrCat(reply.id()));
  ICE_ASSIGN_OR_RETURN(thread_, StartThread([this](const std::stop_token&) { ObeyOrders(); }));
  const auto interrupt = [this, id = reply.id()](const std::stop_token&) { Interrupt(id); };
  ICE_ASSIGN_OR_RETURN(interrupter_, StartThread(interrupt));
  return absl::OkStatus();
}

void SnapshotKeeper::ObeyOrders() {
  SnapshotStore& store = *checkpoint_.snapshots;
  for (v1::KeeperOrder order; ReadInChunks(*stream_, order).value_or(false);) {
    v1::KeeperMessage message;
    if (order.has_load_head()) {
      const absl::StatusOr<std::string> head = store.LoadHead(order.load_head());
      message = OutcomeMessage(head.status());
      if (head.ok()) message.set_head(*head);
    } else if (order.has_load_shards()) {
      message = OutcomeMessage(store.LoadShards(order.load_shards(), [&](absl::string_view shard) {
        message.set_shard(shard.data(), shard.size());
        return WriteInChunks(*stream_, message) ? absl::OkStatus() : absl::CancelledError("");
      }));
    } else if (order.has_save()) {
      message = OutcomeMessage(Save(order.save()));
    }
    WriteInChunks(*stream_, message);  // If it fails, so does the next read.
  }
}

absl::Status SnapshotKeeper::Save(const v1::KeeperOrder::Save& order) {
  bool ended = false;
  absl::Status saved = checkpoint_.snapshots->Save(
      order.name(), order.head(),
      [&](SnapshotStore::Sink sink) { return TakeShards(sink, ended); });
  if (!ended) TakeShards([](absl::string_view) { return absl::OkStatus(); }, ended).IgnoreError();
  return saved;
}

// OK only when the coordinator has sent every shard, and says to commit.
absl::Status SnapshotKeeper::TakeShards(SnapshotStore::Sink sink, bool& ended) {
  v1::KeeperOrder order;
  bool read = false;
  while ((read = ReadInChunks(*stream_, order).value_or(false)) && order.has_shard()) {
    ICE_RETURN_IF_ERROR(sink(order.shard()));
  }
  ended = true;
  return read && order.end() ? absl::OkStatus() : absl::CancelledError("the snapshot was given up");
}

void SnapshotKeeper::Interrupt(uint64_t id) {
  SleepUntil(ChildStop(stop_.token(), checkpoint_.interruption).token());
  if (stop_.token().stop_requested()) return;
  Call call(access_, stop_.token());
  v1::InterruptRequest request;
  request.set_id(id);
  v1::Interrupted reply;
  // If the coordinator cannot be reached, the job's own call ends too.
  stub_.Interrupt(call.context(), request, &reply);
}

}  // namespace ice
