#include "worker/peer_links.h"

#include <mutex>
#include <utility>

#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/cluster/net/headroom.h"
#include "common/cluster/rpc/dialer.h"
#include "ice/v1/worker.grpc.pb.h"

namespace ice {

class PeerLinks::Link {
 public:
  Link(const Access& access, const std::stop_token& stop) : call_(access, stop) {}

  const absl::Status& status() const { return status_; }

  void Open(const Endpoint& peer, const Access& access, uint64_t epoch, int from, int to) {
    stream_ = v1::Worker::Stub(Dial(peer, access)).Link(call_.context());
    v1::LinkMessage message;
    message.mutable_hello()->set_epoch(epoch);
    message.mutable_hello()->set_from_seat(from);
    message.mutable_hello()->set_to_seat(to);
    Write(message);
    AwaitAcknowledgement();
  }

  absl::Status Send(std::string keys) {
    v1::LinkMessage message;
    message.mutable_parcel()->set_keys(std::move(keys));
    const std::scoped_lock lock(sending_);
    message.mutable_parcel()->set_number(++sent_);
    Write(message);
    return status_;
  }

  void BeginFlush() {
    if (flushed_ == sent_) return;
    v1::LinkMessage message;
    message.mutable_flush()->set_last_number(sent_);
    Write(message);
  }

  absl::Status EndFlush() {
    if (std::exchange(flushed_, sent_) != sent_) AwaitAcknowledgement();
    return status_;
  }

 private:
  void Write(const v1::LinkMessage& message) {
    if (status_.ok() && !stream_->Write(message)) status_ = WhyEnded(*stream_);
  }

  void AwaitAcknowledgement() {
    v1::LinkAck acknowledgement;
    if (status_.ok() && !stream_->Read(&acknowledgement)) status_ = WhyEnded(*stream_);
  }

  Call call_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::LinkMessage, v1::LinkAck>> stream_;
  std::mutex sending_;
  uint64_t sent_ = 0;
  uint64_t flushed_ = 0;
  absl::Status status_;
};

PeerLinks::PeerLinks(const Access& access, std::stop_token stop)
    : access_(access), stop_(std::move(stop)) {}

PeerLinks::~PeerLinks() = default;

absl::Status PeerLinks::Connect(uint64_t epoch, int own_seat,
                                std::span<const std::optional<Endpoint>> peers) {
  const int first = seats();
  ICE_RETURN_IF_ERROR(CheckRoomForCall(2 * (static_cast<int>(peers.size()) - first)));
  links_.resize(peers.size());
  ThreadGroup openers;
  for (int seat = first; seat < seats(); ++seat) {
    if (seat == own_seat || !peers[seat]) continue;
    links_[seat] = std::make_unique<Link>(access_, stop_);
    openers.StartOrRun(
        [=, this] { links_[seat]->Open(*peers[seat], access_, epoch, own_seat, seat); });
  }
  openers.Join();
  const std::vector<int> broken = BrokenSeats();
  return broken.empty() ? absl::OkStatus() : links_[broken.front()]->status();
}

absl::Status PeerLinks::Send(int seat, std::string keys) {
  if (seat >= seats() || links_[seat] == nullptr) {
    return absl::InvalidArgumentError("the map names a seat that has no link");
  }
  bytes_sent_ += std::ssize(keys);
  return links_[seat]->Send(std::move(keys));
}

absl::Status PeerLinks::Flush() {
  for (const auto& link : links_) {
    if (link != nullptr) link->BeginFlush();
  }
  for (const auto& link : links_) {
    if (link != nullptr) ICE_RETURN_IF_ERROR(link->EndFlush());
  }
  return absl::OkStatus();
}

std::optional<int> PeerLinks::SeatThatFailedWith(const absl::Status& failure) const {
  for (const int seat : BrokenSeats()) {
    if (links_[seat]->status() == failure) return seat;
  }
  return std::nullopt;
}

void PeerLinks::DropBroken() {
  for (const int seat : BrokenSeats()) links_[seat].reset();
}

std::vector<int> PeerLinks::BrokenSeats() const {
  std::vector<int> seats;
  for (int seat = 0; seat < std::ssize(links_); ++seat) {
    if (links_[seat] != nullptr && !links_[seat]->status().ok()) seats.push_back(seat);
  }
  return seats;
}

}  // namespace ice
