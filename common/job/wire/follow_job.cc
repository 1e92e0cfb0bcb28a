#include <optional>
#include <stop_token>
#include <string>

#include "common/base/status_macros.h"
#include "common/job/wire/convert.h"
#include "common/job/wire/job_call.h"

namespace ice {
namespace {

// A write that fails is not reported, because the next read fails too, and says why.
class JobFollower {
 public:
  JobFollower(ClientEnd& call, const JobRequest& request, const EventSink& sink)
      : call_(call), request_(request), sink_(sink) {}

  Verdict Follow(SnapshotStore* snapshots) {
    SendRequest(snapshots);
    const std::stop_callback pass_on(snapshots ? snapshots->interruption() : std::stop_token(),
                                     [this] { SendInterruption(); });
    while (AwaitOrder()) {
      if (snapshots == nullptr) return Malformed("event");
      v1::ClientMessage reply;
      *reply.mutable_outcome() = ToProto(Obey(*snapshots));
      call_.Write(reply);
    }
    return *std::move(verdict_);
  }

 private:
  void SendRequest(const SnapshotStore* snapshots) {
    v1::ClientMessage message;
    *message.mutable_request() = ToProto(request_);
    if (snapshots != nullptr) {
      message.mutable_request()->mutable_checkpoint()->set_interval_microseconds(
          absl::ToInt64Microseconds(snapshots->interval()));
    }
    call_.Write(message);
  }

  void SendInterruption() {
    v1::ClientMessage message;
    message.set_interrupt(true);
    call_.Write(message);
  }

  absl::Status SendRecord(absl::string_view record) {
    v1::ClientMessage message;
    message.set_record(record.data(), record.size());
    return call_.Write(message) ? absl::OkStatus() : absl::CancelledError("cancelled");
  }

  // Passes events on until an order is in `event_`. False once the job has its verdict.
  bool AwaitOrder() {
    while (!verdict_) {
      if (const absl::Status read = call_.Read(event_); !read.ok()) {
        // A daemon that has no memory for the request would refuse it again.
        verdict_ = absl::IsResourceExhausted(read) ? GaveUp(read)
                                                   : GaveUp(GaveUp::Reason::kConnectionLost, read);
      } else if (event_.has_order()) {
        return true;
      } else if (const absl::Status taken = TakeEvent(); !taken.ok()) {
        verdict_ = GaveUp(taken);
      }
    }
    return false;
  }

  absl::Status TakeEvent() {
    if (event_.has_verdict()) {
      ICE_ASSIGN_OR_RETURN(verdict_, FromProto(event_.verdict(), request_));
    } else if (event_.kind_case() != v1::JobEvent::KIND_NOT_SET) {
      ICE_ASSIGN_OR_RETURN(const JobEvent event, FromProto(event_, request_));
      return sink_(event);
    }
    return absl::OkStatus();
  }

  absl::Status Obey(SnapshotStore& snapshots) {
    v1::CheckpointOrder order;
    order.Swap(event_.mutable_order());
    switch (order.kind_case()) {
      case v1::CheckpointOrder::kLoadHead: {
        ICE_ASSIGN_OR_RETURN(const std::string head, snapshots.LoadHead(order.load_head()));
        return SendRecord(head);
      }
      case v1::CheckpointOrder::kLoadShards:
        return snapshots.LoadShards(order.load_shards(),
                                    [this](absl::string_view shard) { return SendRecord(shard); });
      case v1::CheckpointOrder::kSave:
        return Save(order.save(), snapshots);
      default:
        return Malformed("order");
    }
  }

  absl::Status Save(const v1::CheckpointOrder::Save& order, SnapshotStore& snapshots) {
    bool more = true;
    const auto next_shard = [&] { return more = AwaitOrder() && event_.order().has_shard(); };
    absl::Status saved =
        snapshots.Save(order.name(), order.head(), [&](SnapshotStore::Sink add) -> absl::Status {
          while (next_shard()) ICE_RETURN_IF_ERROR(add(event_.order().shard()));
          return event_.order().commit() ? absl::OkStatus()
                                         : absl::CancelledError("the snapshot was given up");
        });
    while (more) next_shard();  // After a failure, the other end still sends them all.
    return saved;
  }

  ClientEnd& call_;
  const JobRequest& request_;
  const EventSink& sink_;
  v1::JobEvent event_;
  std::optional<Verdict> verdict_;
};

}  // namespace

Verdict FollowJob(ClientEnd& call, const JobRequest& request, const EventSink& sink,
                  SnapshotStore* snapshots) {
  return JobFollower(call, request, sink).Follow(snapshots);
}

}  // namespace ice
