#include "coordinator/grpc_epoch.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/rpc/chunks.h"
#include "common/rpc/convert.h"
#include "common/rpc/convert_search.h"
#include "common/rpc/dialer.h"
#include "ice/v1/worker.grpc.pb.h"

namespace ice {
namespace {

using ReplyKind = v1::HostReply::KindCase;

class GrpcEpoch : public Epoch {
 public:
  GrpcEpoch(std::vector<Member> members, const Access& access, const std::stop_token& stop)
      : members_(std::move(members)), access_(access), stop_(stop), bytes_sent_(members_.size()) {
    for (size_t seat = 0; seat < members_.size(); ++seat)
      lines_.emplace_back(access, stop_.token());
  }

  GrpcEpoch(const GrpcEpoch&) = delete;
  GrpcEpoch& operator=(const GrpcEpoch&) = delete;
  ~GrpcEpoch() override { stop_.Request(); }

  int hosts() const override { return static_cast<int>(members_.size()); }

  absl::Status Open(const SearchSpec& spec) override {
    auto open = std::make_shared<v1::HostOrder::Open>();
    open->set_epoch(UniqueId());
    open->set_seats(hosts());
    *open->mutable_spec() = ToProto(spec);
    for (int seat = 0; seat < hosts(); ++seat) {
      Expect(seat, ReplyKind::kDone);
      listeners_.emplace_back([this, seat, open] { Listen(seat, *open); });
    }
    ICE_RETURN_IF_ERROR(AwaitReplies());
    return ConnectPeers();
  }

  absl::Status Import(int host, std::string shard) override {
    v1::HostOrder order;
    order.set_shard(std::move(shard));
    Write(host, order);
    return AwaitReplies();
  }

  absl::StatusOr<std::vector<HostReport>> RunRound(const RoundOrder& round) override {
    v1::HostOrder order;
    *order.mutable_round() = ToProto(round);
    for (int seat = 0; seat < hosts(); ++seat) Ask(seat, order, ReplyKind::kReport);
    ICE_RETURN_IF_ERROR(AwaitReplies());
    std::vector<HostReport> reports;
    for (int seat = 0; seat < hosts(); ++seat) {
      reports.push_back(FromProto(lines_[seat].reply.report()));
      bytes_sent_[seat] = lines_[seat].reply.report().bytes_sent();
    }
    return reports;
  }

  absl::StatusOr<std::vector<Stamp>> Lookup(int host, Side side, absl::string_view keys) override {
    v1::HostOrder order;
    order.mutable_lookup()->set_side(ToProto(side));
    order.mutable_lookup()->set_keys(std::string(keys));
    Ask(host, order, ReplyKind::kStamps);
    ICE_RETURN_IF_ERROR(AwaitReplies());
    const auto& stamps = lines_[host].reply.stamps().stamps();
    return std::vector<Stamp>(stamps.begin(), stamps.end());
  }

  Fault fault() const override {
    const std::scoped_lock lock(mutex_);
    return fault_;
  }

  std::vector<int64_t> bytes_sent() const override { return bytes_sent_; }

 private:
  // The call to one host.
  struct HostLine {
    HostLine(const Access& access, const std::stop_token& stop) : call(access, stop) {}

    Call call;
    std::unique_ptr<grpc::ClientReaderWriter<v1::HostOrder, v1::HostReply>> stream;
    std::mutex writing;  // Finishing a call must not overlap with a write, or come before one.
    bool finished = false;

    // Under the epoch's mutex. The reply is the driver's to read while none is expected.
    std::optional<ReplyKind> expected;
    v1::HostReply reply;
  };

  absl::Status ConnectPeers() {
    SetConnecting(true);
    for (int seat = 0; seat < hosts(); ++seat) {
      v1::HostOrder order;
      for (const Member& peer : members_) {
        *order.mutable_connect()->add_peers() = ToProto(RouteBetween(members_[seat], peer));
      }
      Ask(seat, order, ReplyKind::kDone);
    }
    ICE_RETURN_IF_ERROR(AwaitReplies());
    if (!fault().empty()) return absl::UnavailableError("the workers cannot reach each other");
    SetConnecting(false);
    return absl::OkStatus();
  }

  void SetConnecting(bool connecting) {
    const std::scoped_lock lock(mutex_);
    fault_.while_connecting = connecting;
  }

  void Expect(int seat, ReplyKind kind) {
    const std::scoped_lock lock(mutex_);
    lines_[seat].expected = kind;
    ++replies_due_;
  }

  // A failure shows to the listener.
  void Write(int seat, const v1::HostOrder& order) {
    HostLine& line = lines_[seat];
    const std::scoped_lock lock(line.writing);
    if (!line.finished) WriteInChunks(*line.stream, order);
  }

  void Ask(int seat, const v1::HostOrder& order, ReplyKind kind) {
    Expect(seat, kind);
    Write(seat, order);
  }

  absl::Status AwaitReplies() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return replies_due_ == 0 || !failure_.ok(); });
    return failure_;
  }

  // The rest runs on the listeners' threads.

  void Listen(int seat, const v1::HostOrder::Open& open) {
    HostLine& line = lines_[seat];
    line.stream =
        v1::Worker::Stub(Dial(members_[seat].endpoint, access_)).HostSearch(line.call.context());
    {
      v1::HostOrder order;
      *order.mutable_open() = open;
      order.mutable_open()->set_seat(seat);
      Write(seat, order);
    }
    for (v1::HostReply reply; ReadInChunks(*line.stream, reply).value_or(true);) Note(seat, reply);
    std::unique_lock writing(line.writing);
    line.finished = true;
    const absl::Status why = WhyEnded(*line.stream);
    writing.unlock();
    const std::scoped_lock lock(mutex_);
    NoteLoss(seat, why.message());
  }

  void Note(int seat, v1::HostReply& reply) {
    const std::scoped_lock lock(mutex_);
    if (!failure_.ok()) return;
    HostLine& line = lines_[seat];
    if (reply.has_full()) {
      Fail(absl::ResourceExhaustedError(absl::StrCat("on the workers, ", reply.full().cause())));
    } else if (line.expected && NamesPeers(reply.broken_links())) {
      for (const int peer : reply.broken_links().seats()) {
        fault_.broken_links.push_back({seat, peer, reply.broken_links().cause()});
      }
      // While connecting, the other hosts' replies are worth the wait: they show whom to blame.
      if (!fault_.while_connecting) Fail(absl::UnavailableError("a link between workers broke"));
    } else if (line.expected != reply.kind_case()) {
      NoteLoss(seat, "it sent a reply out of place");
    }
    if (!failure_.ok()) return;
    line.expected.reset();
    line.reply.Swap(&reply);
    if (--replies_due_ == 0) changed_.notify_one();
  }

  bool NamesPeers(const v1::HostReply::BrokenLinks& links) const {
    return !links.seats().empty() && std::ranges::all_of(links.seats(), [this](int seat) {
      return seat >= 0 && seat < hosts();
    });
  }

  // These need the mutex.

  void NoteLoss(int seat, absl::string_view cause) {
    if (stop_.token().stop_requested()) {
      Fail(absl::CancelledError("cancelled"));
    } else {
      fault_.lost_hosts.push_back({seat, std::string(cause)});
      Fail(absl::UnavailableError("a worker was lost"));
    }
  }

  void Fail(const absl::Status& why) {
    failure_.Update(why);
    stop_.Request();
    changed_.notify_one();
  }

  const std::vector<Member> members_;
  const Access& access_;
  ChildStop stop_;
  std::vector<int64_t> bytes_sent_;
  std::deque<HostLine> lines_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  int replies_due_ = 0;
  absl::Status failure_;
  Fault fault_;

  std::vector<std::jthread> listeners_;
};

}  // namespace

std::unique_ptr<Epoch> NewGrpcEpoch(std::vector<Member> members, const Access& access,
                                    const std::stop_token& stop) {
  return std::make_unique<GrpcEpoch>(std::move(members), access, stop);
}

}  // namespace ice
