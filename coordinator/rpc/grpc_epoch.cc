// An epoch over one call of Worker.HostSearch for each member. A thread listens on each call, so
// that the first fault, wherever it is, ends the wait for all.

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/cluster/net/call_errors.h"
#include "common/cluster/rpc/chunks.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/convert_search.h"
#include "common/cluster/rpc/dialer.h"
#include "coordinator/rpc/grpc_workers.h"
#include "ice/v1/worker.grpc.pb.h"

namespace ice {
namespace {

using ReplyKind = v1::HostReply::KindCase;

// Enough to keep the hosts packing while the driver writes.
constexpr size_t kMostQueuedShards = 8;

// The call to one host.
struct HostLine {
  HostLine(int own_seat, const Epoch::Invitation& invitation, const Access& access,
           const std::stop_token& epoch_stop)
      : seat(own_seat),
        member(invitation.member),
        memory_only(invitation.memory_only),
        stop(epoch_stop),
        call(access, stop.token()) {}

  // A failure shows to the listener.
  void Write(const v1::HostOrder& order) {
    const std::scoped_lock lock(writing);
    if (!finished) WriteInChunks(*stream, order);
  }

  const int seat;
  const Member member;
  const bool memory_only;
  ChildStop stop;
  Call call;
  std::unique_ptr<grpc::ClientReaderWriter<v1::HostOrder, v1::HostReply>> stream;
  std::mutex writing;  // Finishing a call must not overlap with a write, or come before one.
  bool finished = false;
  int64_t bytes_sent = 0;

  // Under the epoch's mutex. The reply is the driver's to read while none is expected.
  bool joining = true;   // It holds nothing yet, so the epoch can go on without it.
  absl::Status vacancy;  // OK while the seat is taken.
  std::optional<ReplyKind> expected;
  v1::HostReply reply;
};

class GrpcEpoch : public Epoch {
 public:
  GrpcEpoch(const SearchSpec& spec, const Access& access, const std::stop_token& stop)
      : spec_(ToProto(spec)), access_(access), stop_(stop) {}

  GrpcEpoch(const GrpcEpoch&) = delete;
  GrpcEpoch& operator=(const GrpcEpoch&) = delete;
  ~GrpcEpoch() override {
    const std::scoped_lock lock(mutex_);
    Fail(absl::CancelledError("cancelled"));
  }

  int hosts() const override { return static_cast<int>(lines_.size()); }

  absl::StatusOr<Newcomers> Add(std::span<const Invitation> invitations) override {
    const int first = hosts();
    ICE_RETURN_IF_ERROR(Open(invitations));
    std::vector<HostLoad> loads;
    for (int seat = first; seat < hosts(); ++seat) {
      loads.push_back(FromProto(lines_[seat].reply.done().load()));
    }
    ICE_RETURN_IF_ERROR(Connect());

    const std::scoped_lock lock(mutex_);
    Newcomers newcomers = {.broken_links = std::exchange(unopened_links_, {})};
    for (int seat = first; seat < hosts(); ++seat) {
      lines_[seat].joining = false;
      newcomers.loads.emplace_back(loads[seat - first]);
      if (!lines_[seat].vacancy.ok()) newcomers.loads.back() = lines_[seat].vacancy;
    }
    return newcomers;
  }

  void Vacate(int seat) override {
    const std::scoped_lock lock(mutex_);
    Dismiss(lines_[seat], absl::CancelledError("it was let go"));
  }

  absl::Status Place(const Placement& placement) override {
    v1::HostOrder order;
    *order.mutable_place() = ToProto(placement);
    for (HostLine& line : lines_) Ask(line, order, ReplyKind::kDone);
    return AwaitReplies();
  }

  absl::Status Import(int host, absl::string_view shard) override {
    v1::HostOrder order;
    order.set_shard(shard.data(), shard.size());
    lines_[host].Write(order);
    return AwaitReplies();
  }

  absl::StatusOr<std::vector<HostReport>> RunRound(std::span<const RoundOrder> orders) override {
    v1::HostOrder order;
    for (HostLine& line : lines_) {
      *order.mutable_round() = ToProto(orders[line.seat]);
      Ask(line, order, ReplyKind::kReport);
    }
    ICE_RETURN_IF_ERROR(AwaitReplies());
    std::vector<HostReport> reports;
    for (HostLine& line : lines_) {
      reports.push_back(FromProto(line.reply.report()));
      line.bytes_sent = std::max(line.bytes_sent, line.reply.report().bytes_sent());
    }
    return reports;
  }

  absl::StatusOr<std::vector<Stamp>> Lookup(int host, Side side, absl::string_view keys) override {
    v1::HostOrder order;
    order.mutable_lookup()->set_side(static_cast<v1::Side>(side));
    order.mutable_lookup()->set_keys(std::string(keys));
    Ask(lines_[host], order, ReplyKind::kStamps);
    ICE_RETURN_IF_ERROR(AwaitReplies());
    const auto& stamps = lines_[host].reply.stamps().stamps();
    return std::vector<Stamp>(stamps.begin(), stamps.end());
  }

  absl::Status Export(Selection selection, ShardSink sink) override {
    v1::HostOrder order;
    order.mutable_export_shards()->set_selection(
        static_cast<v1::HostOrder::Export::Selection>(selection));
    std::unique_lock lock(mutex_);
    exporting_ = true;
    lock.unlock();
    for (HostLine& line : lines_) Ask(line, order, ReplyKind::kDone);
    lock.lock();
    while (true) {
      changed_.wait(lock,
                    [this] { return replies_due_ == 0 || !shards_.empty() || !failure_.ok(); });
      if (shards_.empty() || !failure_.ok()) break;
      const std::string shard = std::move(shards_.front());
      shards_.pop_front();
      shard_taken_.notify_one();
      lock.unlock();
      const absl::Status taken = sink(shard);
      lock.lock();
      if (!taken.ok()) Fail(taken);
    }
    exporting_ = false;
    return failure_;
  }

  Fault fault() const override {
    const std::scoped_lock lock(mutex_);
    return fault_;
  }

  std::vector<int64_t> bytes_sent() const override {
    std::vector<int64_t> bytes;
    bytes.reserve(lines_.size());
    for (const HostLine& line : lines_) bytes.push_back(line.bytes_sent);
    return bytes;
  }

 private:
  absl::Status Open(std::span<const Invitation> invitations) {
    for (const Invitation& invitation : invitations) {
      std::unique_lock lock(mutex_);
      HostLine& line = lines_.emplace_back(hosts(), invitation, access_, stop_.token());
      line.expected = ReplyKind::kDone;
      ++replies_due_;
      lock.unlock();
      ICE_RETURN_IF_ERROR(listeners_.Start([this, &line] { Listen(line); }));
    }
    return AwaitReplies();
  }

  absl::Status Connect() {
    std::vector<bool> taken;
    std::unique_lock lock(mutex_);
    taken.reserve(lines_.size());
    for (const HostLine& line : lines_) taken.push_back(line.vacancy.ok());
    connecting_ = true;
    lock.unlock();
    for (HostLine& line : lines_) {
      v1::HostOrder order;
      for (const HostLine& peer : lines_) {
        v1::Endpoint& route = *order.mutable_connect()->add_peers();
        if (taken[peer.seat]) route = ToProto(RouteBetween(line.member, peer.member));
      }
      Ask(line, order, ReplyKind::kDone);
    }
    const absl::Status status = AwaitReplies();
    lock.lock();
    connecting_ = false;
    return status;
  }

  // A vacant seat's reply is empty.
  void Ask(HostLine& line, const v1::HostOrder& order, ReplyKind kind) {
    std::unique_lock lock(mutex_);
    line.reply.Clear();
    if (!line.vacancy.ok() || !failure_.ok()) return;
    line.expected = kind;
    ++replies_due_;
    lock.unlock();
    line.Write(order);
  }

  absl::Status AwaitReplies() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return replies_due_ == 0 || !failure_.ok(); });
    return failure_;
  }

  // The rest runs on the listeners' threads.

  void Listen(HostLine& line) {
    line.stream =
        v1::Worker::Stub(Dial(line.member.endpoint, access_)).HostSearch(line.call.context());
    {
      v1::HostOrder order;
      v1::HostOrder::Open& open = *order.mutable_open();
      open.set_epoch(id_);
      open.set_seat(line.seat);
      open.set_memory_only(line.memory_only);
      *open.mutable_spec() = spec_;
      line.Write(order);
    }
    for (v1::HostReply reply; ReadInChunks(*line.stream, reply).value_or(true);) Note(line, reply);
    std::unique_lock writing(line.writing);
    line.finished = true;
    const absl::Status why = WhyEnded(*line.stream);
    writing.unlock();
    const std::scoped_lock lock(mutex_);
    NoteLoss(line, why);
  }

  void Note(HostLine& line, v1::HostReply& reply) {
    std::unique_lock lock(mutex_);
    if (!failure_.ok() || !line.vacancy.ok()) return;
    if (reply.has_shard() && exporting_ && line.expected) {
      shard_taken_.wait(lock,
                        [this] { return shards_.size() < kMostQueuedShards || !failure_.ok(); });
      shards_.push_back(std::move(*reply.mutable_shard()));
      changed_.notify_one();
    } else if (reply.has_full() && IsSeat(reply.full().seat())) {
      NoteFull(line, reply.full());
    } else if (NamesPeers(reply.broken_links())) {
      NoteBrokenLinks(line, reply.broken_links());
    } else if (line.expected != reply.kind_case()) {
      NoteLoss(line, absl::InternalError("it sent a reply out of place"));
    } else {
      line.reply.Swap(&reply);
      StopExpecting(line);
    }
  }

  // These need the mutex.

  bool IsSeat(int seat) const { return seat >= 0 && seat < hosts(); }

  bool NamesPeers(const v1::HostReply::BrokenLinks& links) const {
    return !links.seats().empty() &&
           std::ranges::all_of(links.seats(), [this](int seat) { return IsSeat(seat); });
  }

  void NoteFull(HostLine& line, const v1::HostReply::Full& full) {
    const absl::Status cause = full.disk() ? absl::DataLossError(full.cause())
                                           : absl::ResourceExhaustedError(full.cause());
    if (line.joining) return Dismiss(line, cause);
    fault_.full_host = {full.seat(), cause};
    Fail(cause);
  }

  void NoteBrokenLinks(HostLine& line, const v1::HostReply::BrokenLinks& links) {
    const absl::Status cause = links.own_shortage() ? CallersShortage(links.cause())
                                                    : absl::UnavailableError(links.cause());
    for (const int peer : links.seats()) {
      (connecting_ ? unopened_links_ : fault_.broken_links).push_back({line.seat, peer, cause});
    }
    connecting_ ? StopExpecting(line)
                : Fail(absl::UnavailableError("a link between workers broke"));
  }

  void NoteLoss(HostLine& line, const absl::Status& cause) {
    if (stop_.token().stop_requested()) return Fail(absl::CancelledError("cancelled"));
    if (line.joining || !line.vacancy.ok()) {
      return Dismiss(line,
                     absl::IsUnavailable(cause) ? cause : absl::UnavailableError(cause.message()));
    }
    fault_.lost_hosts.push_back({line.seat, cause});
    Fail(absl::UnavailableError("a worker was lost"));
  }

  void Dismiss(HostLine& line, const absl::Status& why) {
    line.vacancy.Update(why);
    line.stop.Request();
    StopExpecting(line);
  }

  void StopExpecting(HostLine& line) {
    if (std::exchange(line.expected, std::nullopt) && --replies_due_ == 0) changed_.notify_one();
  }

  void Fail(const absl::Status& why) {
    failure_.Update(why);
    stop_.Request();
    changed_.notify_one();
    shard_taken_.notify_all();
  }

  const uint64_t id_ = UniqueId();
  const v1::SearchSpec spec_;
  const Access& access_;
  ChildStop stop_;
  std::deque<HostLine> lines_;  // It grows on the driver's thread, under the mutex.

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable shard_taken_;
  int replies_due_ = 0;
  bool connecting_ = false;
  bool exporting_ = false;
  std::deque<std::string> shards_;
  std::vector<Fault::BrokenLink> unopened_links_;
  absl::Status failure_;
  Fault fault_;

  ThreadGroup listeners_;
};

}  // namespace

std::unique_ptr<Epoch> GrpcWorkers::NewEpoch(const SearchSpec& spec,
                                             const std::stop_token& stop) const {
  return std::make_unique<GrpcEpoch>(spec, access_, stop);
}

}  // namespace ice
