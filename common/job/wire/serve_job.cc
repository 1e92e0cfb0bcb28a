#include <condition_variable>
#include <mutex>
#include <new>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/job/wire/convert.h"
#include "common/job/wire/job_call.h"

namespace ice {
namespace {

absl::Status SendEvent(ServerEnd& call, const v1::JobEvent& event) {
  return call.Write(event) ? absl::OkStatus() : absl::CancelledError("the client has gone");
}

// The caller's checkpoint, as the job sees it. A thread reads the call, because an interruption may
// come at any time, and it ends when the caller hangs up.
class CallersStore final : public SnapshotStore {
 public:
  CallersStore(ServerEnd& call, absl::Duration interval) : call_(call), interval_(interval) {}
  CallersStore(const CallersStore&) = delete;
  CallersStore& operator=(const CallersStore&) = delete;
  ~CallersStore() override { Close(); }

  absl::Status StartListening() {
    ICE_ASSIGN_OR_RETURN(listener_, StartThread([this](const std::stop_token&) { Listen(); }));
    return absl::OkStatus();
  }

  absl::Duration interval() const override { return interval_; }

  absl::StatusOr<std::string> LoadHead(absl::string_view name) override {
    v1::JobEvent event;
    event.mutable_order()->set_load_head(name.data(), name.size());
    std::string head;
    ICE_RETURN_IF_ERROR(Ask(event, [&head](absl::string_view record) {
      head = std::string(record);
      return absl::OkStatus();
    }));
    return head;
  }

  absl::Status LoadShards(absl::string_view head, Sink sink) override {
    v1::JobEvent event;
    event.mutable_order()->set_load_shards(head.data(), head.size());
    return Ask(event, sink);
  }

  absl::Status Save(absl::string_view name, absl::string_view head,
                    absl::FunctionRef<absl::Status(Sink)> write) override {
    const std::scoped_lock lock(order_mutex_);
    v1::JobEvent event;
    event.mutable_order()->mutable_save()->set_name(name.data(), name.size());
    event.mutable_order()->mutable_save()->set_head(head.data(), head.size());
    ICE_RETURN_IF_ERROR(SendEvent(call_, event));
    absl::Status written = write([&](absl::string_view shard) {
      event.mutable_order()->set_shard(shard.data(), shard.size());
      return SendEvent(call_, event);
    });
    event.mutable_order()->set_commit(written.ok());
    ICE_RETURN_IF_ERROR(SendEvent(call_, event));
    written.Update(AwaitReply([](absl::string_view /*record*/) { return Malformed("reply"); }));
    return written;
  }

 private:
  absl::Status Ask(const v1::JobEvent& order, Sink sink) {
    const std::scoped_lock lock(order_mutex_);
    ICE_RETURN_IF_ERROR(SendEvent(call_, order));
    return AwaitReply(sink);
  }

  // After a failure of `sink` it reads on, so that the next reply starts in the right place.
  absl::Status AwaitReply(Sink sink) {
    absl::Status taken;
    while (true) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return received_ || closed_; });
      if (!received_) return absl::CancelledError("the client has gone");
      const v1::ClientMessage message = *std::exchange(received_, std::nullopt);
      changed_.notify_all();
      lock.unlock();
      if (message.has_outcome()) return taken.ok() ? FromProto(message.outcome()) : taken;
      if (taken.ok()) taken = sink(message.record());
    }
  }

  // Holds one message at a time, so that a slow job holds the caller back.
  void Listen() {
    for (v1::ClientMessage message; call_.Read(message).ok();) {
      if (message.has_interrupt()) {
        Interrupt();
        continue;
      }
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return !received_ || closed_; });
      received_.emplace().Swap(&message);
      changed_.notify_all();
    }
    Close();
  }

  void Close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

  ServerEnd& call_;
  const absl::Duration interval_;
  std::mutex order_mutex_;  // Held from an order to the end of its reply.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<v1::ClientMessage> received_;
  bool closed_ = false;
  std::jthread listener_;
};

size_t BoardBytes(const JobRequest& request) {
  if (const auto* solve = std::get_if<SolveRequest>(&request)) {
    return 2 * solve->puzzle.start.bytes();
  }
  if (const auto* shorten = std::get_if<ShortenRequest>(&request)) {
    return 2 * shorten->puzzle.start.bytes() + shorten->moves.size() * sizeof(Move);
  }
  const auto* explore = std::get_if<ExploreRequest>(&request);
  return explore != nullptr ? explore->start.bytes() : 0;
}

}  // namespace

absl::Status ServeJob(ServerEnd& call, MemoryBudget& memory, const JobRunner& run) {
  v1::ClientMessage first;
  ICE_RETURN_IF_ERROR(call.Read(first));
  ICE_ASSIGN_OR_RETURN(const JobRequest request, FromProto(first.request()));
  MemoryClaim boards(memory);
  if (!boards.Grow(BoardBytes(request))) {
    return absl::ResourceExhaustedError("the boards are too big for the memory limit");
  }
  std::optional<CallersStore> store;
  if (first.request().has_checkpoint()) {
    store.emplace(call, absl::Microseconds(first.request().checkpoint().interval_microseconds()));
    ICE_RETURN_IF_ERROR(store->StartListening());
  }
  first.clear_request();

  const EventSink relay = [&call](const JobEvent& event) {
    return SendEvent(call, ToProto(event));
  };
  v1::JobEvent last;
  try {
    *last.mutable_verdict() = ToProto(run(request, relay, store ? &*store : nullptr));
  } catch (const std::bad_alloc&) {  // The caller must get a verdict, or it would never hang up.
    *last.mutable_verdict() =
        ToProto(Verdict(absl::UnavailableError("the system refused it more memory")));
  }
  call.Write(last);
  return absl::OkStatus();
}

}  // namespace ice
