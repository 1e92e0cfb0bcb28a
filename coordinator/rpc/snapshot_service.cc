#include "coordinator/rpc/snapshot_service.h"

#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/cluster/rpc/chunks.h"
#include "common/cluster/rpc/server.h"

namespace ice {

// Its methods use the stream of Keep from the job's threads, one at a time.
class SnapshotService::RemoteStore final : public SnapshotStore {
 public:
  using Stream = grpc::ServerReaderWriter<v1::KeeperOrder, v1::KeeperMessage>;

  RemoteStore(Stream& stream, absl::Duration interval) : stream_(&stream), interval_(interval) {}

  absl::Status Announce(uint64_t id) {
    const std::scoped_lock lock(mutex_);
    v1::KeeperOrder order;
    order.set_id(id);
    return Write(order);
  }

  // After it, every call fails.
  void HangUp() {
    const std::scoped_lock lock(mutex_);
    stream_ = nullptr;
  }

  std::stop_source& interruption() { return interruption_; }

  absl::Duration interval() const override { return interval_; }
  bool interrupted() const override { return interruption_.stop_requested(); }

  absl::StatusOr<std::string> LoadHead(absl::string_view name) override {
    const std::scoped_lock lock(mutex_);
    v1::KeeperOrder order;
    order.set_load_head(name.data(), name.size());
    ICE_RETURN_IF_ERROR(Write(order));
    ICE_ASSIGN_OR_RETURN(v1::KeeperMessage message, Read());
    if (!message.has_head()) return OutOfPlace();
    return std::move(*message.mutable_head());
  }

  // After a failure of `sink` it reads on, so that the stream can be used again.
  absl::Status LoadShards(absl::string_view head, Sink sink) override {
    const std::scoped_lock lock(mutex_);
    v1::KeeperOrder order;
    order.set_load_shards(head.data(), head.size());
    ICE_RETURN_IF_ERROR(Write(order));
    absl::Status taken;
    while (true) {
      ICE_ASSIGN_OR_RETURN(const v1::KeeperMessage message, Read());
      if (!message.has_shard()) return taken.ok() ? OutcomeOf(message) : taken;
      if (taken.ok()) taken = sink(message.shard());
    }
  }

  absl::Status Save(absl::string_view name, absl::string_view head,
                    absl::FunctionRef<absl::Status(Sink)> write) override {
    const std::scoped_lock lock(mutex_);
    v1::KeeperOrder order;
    order.mutable_save()->set_name(name.data(), name.size());
    order.mutable_save()->set_head(head.data(), head.size());
    ICE_RETURN_IF_ERROR(Write(order));
    const absl::Status written = write([&](absl::string_view shard) {
      order.set_shard(shard.data(), shard.size());
      return Write(order);
    });
    order.set_end(written.ok());
    ICE_RETURN_IF_ERROR(Write(order));
    ICE_ASSIGN_OR_RETURN(const v1::KeeperMessage message, Read());
    return written.ok() ? OutcomeOf(message) : written;
  }

 private:
  static absl::Status Gone() { return absl::CancelledError("the checkpoint's keeper has gone"); }
  static absl::Status OutOfPlace() {
    return absl::InvalidArgumentError("the checkpoint's keeper sent a message out of place");
  }

  static absl::Status OutcomeOf(const v1::KeeperMessage& message) {
    if (!message.has_outcome()) return OutOfPlace();
    return {static_cast<absl::StatusCode>(message.outcome().code()), message.outcome().message()};
  }

  absl::Status Write(const v1::KeeperOrder& order) {
    return stream_ != nullptr && WriteInChunks(*stream_, order) ? absl::OkStatus() : Gone();
  }

  absl::StatusOr<v1::KeeperMessage> Read() {
    v1::KeeperMessage message;
    ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(*stream_, message));
    if (!read) return Gone();
    return message;
  }

  std::mutex mutex_;
  Stream* stream_;
  const absl::Duration interval_;
  std::stop_source interruption_;
};

grpc::Status SnapshotService::Keep(grpc::ServerContext* context, RemoteStore::Stream* stream) {
  return ServeLeased(*context, access_, keepers_, [&](const std::stop_token& stop) {
    v1::KeeperMessage message;
    if (!stream->Read(&message) || !message.has_offer()) {
      return absl::InvalidArgumentError("there is no offer");
    }
    const uint64_t id = UniqueId();
    const auto store = std::make_shared<RemoteStore>(
        *stream, absl::Microseconds(message.offer().interval_microseconds()));
    std::unique_lock lock(mutex_);
    stores_.emplace(id, store);
    lock.unlock();
    const absl::Status announced = store->Announce(id);
    if (announced.ok()) SleepUntil(stop);
    store->HangUp();
    lock.lock();
    stores_.erase(id);
    return announced;
  });
}

grpc::Status SnapshotService::Interrupt(grpc::ServerContext* context,
                                        const v1::InterruptRequest* request,
                                        v1::Interrupted* /*reply*/) {
  return Serve(*context, access_, [&]() -> absl::Status {
    ICE_ASSIGN_OR_RETURN(const auto store, Find(request->id()));
    store->interruption().request_stop();
    return absl::OkStatus();
  });
}

absl::StatusOr<JobCheckpoint> SnapshotService::CheckpointOf(const grpc::ServerContext& context) {
  if (!context.client_metadata().contains(kSnapshotsHeader)) return JobCheckpoint{};
  uint64_t id = 0;
  if (!absl::SimpleAtoi(HeaderOf(context, kSnapshotsHeader), &id)) {
    return absl::InvalidArgumentError("the id of the checkpoint is malformed");
  }
  ICE_ASSIGN_OR_RETURN(const auto store, Find(id));
  return JobCheckpoint{store, store->interruption().get_token()};
}

absl::StatusOr<std::shared_ptr<SnapshotService::RemoteStore>> SnapshotService::Find(uint64_t id) {
  const std::scoped_lock lock(mutex_);
  const auto found = stores_.find(id);
  if (found == stores_.end()) return absl::NotFoundError("nobody keeps that checkpoint");
  return found->second;
}

}  // namespace ice
