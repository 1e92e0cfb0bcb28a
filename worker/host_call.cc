#include "worker/host_call.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/cluster/net/call_errors.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/chunks.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/convert_search.h"
#include "worker/peer_links.h"

namespace ice {
namespace {

// Carries out the orders of one call of HostSearch.
class HostCall {
 public:
  HostCall(HostStream& stream, const Access& access, WorkerResources& resources,
           EpochDirectory& epochs, const std::stop_token& stop)
      : stream_(stream),
        resources_(resources),
        epochs_(epochs),
        stop_(stop),
        links_(access, stop) {}

  absl::Status ObeyOrders() {
    while (true) {
      v1::HostOrder order;
      ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(stream_, order, resources_.memory));
      if (!read) return absl::OkStatus();
      v1::HostReply reply;
      const auto obeying = resources_.departure.NoteOrder();
      ICE_RETURN_IF_ERROR(Obey(order, reply));
      if (reply.kind_case() != v1::HostReply::KIND_NOT_SET) WriteInChunks(stream_, reply);
    }
  }

  // Nothing for a failure that is the caller's fault.
  std::optional<v1::HostReply> ReplyFor(const absl::Status& failure) const {
    v1::HostReply reply;
    if (absl::IsResourceExhausted(failure) || absl::IsDataLoss(failure)) {
      reply.mutable_full()->set_seat(links_.SeatThatFailedWith(failure).value_or(seat_));
      reply.mutable_full()->set_disk(absl::IsDataLoss(failure));
      reply.mutable_full()->set_cause(std::string(failure.message()));
      return reply;
    }
    if (links_.BrokenSeats().empty()) return std::nullopt;
    return BrokenLinksReply(failure);
  }

 private:
  v1::HostReply BrokenLinksReply(const absl::Status& failure) const {
    const std::vector<int> seats = links_.BrokenSeats();
    v1::HostReply reply;
    reply.mutable_broken_links()->mutable_seats()->Add(seats.begin(), seats.end());
    reply.mutable_broken_links()->set_cause(std::string(failure.message()));
    reply.mutable_broken_links()->set_own_shortage(IsCallersShortage(failure));
    return reply;
  }

  // Leaves `reply` empty for an order that needs none.
  absl::Status Obey(const v1::HostOrder& order, v1::HostReply& reply) {
    if (search_ == nullptr) {
      if (order.has_open()) return Open(order.open(), reply);
    } else if (order.has_connect()) {
      return Connect(order.connect(), reply);
    } else if (links_.seats() > 0) {
      if (order.has_shard()) return search_->host().Import(order.shard(), send_);
      if (order.has_round()) return PlayRound(order.round(), reply);
      if (order.has_lookup()) return Lookup(order.lookup(), reply);
      if (order.has_place()) return Place(order.place(), reply);
      if (order.has_export_shards()) return Export(order.export_shards(), reply);
    }
    return absl::InvalidArgumentError("an order is out of place");
  }

  absl::Status Open(const v1::HostOrder::Open& order, v1::HostReply& reply) {
    epoch_ = order.epoch();
    seat_ = order.seat();
    ICE_ASSIGN_OR_RETURN(const SearchSpec spec, FromProto(order.spec()));
    ICE_ASSIGN_OR_RETURN(search_,
                         HostedSearch::Create(spec, seat_, order.memory_only(), resources_));
    *reply.mutable_done()->mutable_load() = ToProto(search_->FirstLoad());
    Log(LogLevel::kInfo, "hosting part of a search, in seat ", seat_);
    return epochs_.Add(epoch_, search_);
  }

  absl::Status Connect(const v1::HostOrder::Connect& order, v1::HostReply& reply) {
    const int seats = order.peers_size();
    if (seats <= seat_ || seats <= links_.seats() || seats > kMaxHosts) {
      return absl::InvalidArgumentError("there must be one peer for each seat");
    }
    std::vector<std::optional<Endpoint>> peers(seats);
    for (int seat = 0; seat < seats; ++seat) {
      if (order.peers(seat).host().empty()) continue;
      ICE_ASSIGN_OR_RETURN(peers[seat], FromProto(order.peers(seat)));
    }
    reply.mutable_done();
    absl::Status connected = links_.Connect(epoch_, seat_, peers);
    if (links_.BrokenSeats().empty()) return connected;
    // Nothing has been sent on those links, so the search can go on without their ends.
    reply = BrokenLinksReply(connected);
    links_.DropBroken();
    return absl::OkStatus();
  }

  absl::Status Place(const v1::HostOrder::Place& order, v1::HostReply& reply) {
    ICE_ASSIGN_OR_RETURN(Placement placement, FromProto(order));
    reply.mutable_done();
    return search_->host().Place(std::move(placement));
  }

  absl::Status Export(const v1::HostOrder::Export& order, v1::HostReply& reply) {
    ICE_ASSIGN_OR_RETURN(const Selection selection,
                         EnumFromProto<Selection>(order.selection(), "selection"));
    reply.mutable_done();
    v1::HostReply piece;
    return search_->host().Export(selection, [&](absl::string_view shard) {
      piece.set_shard(shard.data(), shard.size());
      return stream_.Write(piece) ? absl::OkStatus() : absl::CancelledError("cancelled");
    });
  }

  absl::Status PlayRound(const v1::HostOrder::Round& message, v1::HostReply& reply) {
    ICE_ASSIGN_OR_RETURN(const RoundOrder order, FromProto(message));
    ICE_ASSIGN_OR_RETURN(const HostReport report, search_->PlayRound(order, send_, stop_));
    ICE_RETURN_IF_ERROR(links_.Flush());
    *reply.mutable_report() = ToProto(report);
    reply.mutable_report()->set_bytes_sent(links_.bytes_sent());
    return absl::OkStatus();
  }

  absl::Status Lookup(const v1::HostOrder::Lookup& order, v1::HostReply& reply) {
    ICE_ASSIGN_OR_RETURN(const Side side, EnumFromProto<Side>(order.side(), "side"));
    ICE_ASSIGN_OR_RETURN(const std::vector<Stamp> stamps,
                         search_->host().Lookup(side, order.keys()));
    reply.mutable_stamps()->mutable_stamps()->Add(stamps.begin(), stamps.end());
    return absl::OkStatus();
  }

  HostStream& stream_;
  WorkerResources& resources_;
  EpochDirectory& epochs_;
  const std::stop_token stop_;
  uint64_t epoch_ = 0;
  int seat_ = 0;
  std::shared_ptr<HostedSearch> search_;
  PeerLinks links_;
  const KeySender send_ = [this](int to, std::string keys) {
    return links_.Send(to, std::move(keys));
  };
};

absl::Status TakeIn(v1::LinkMessage& message, const v1::LinkMessage::Hello& hello,
                    const std::shared_ptr<HostedSearch>& search) {
  if (search == nullptr || search->seat() != hello.to_seat()) {
    return absl::NotFoundError("it does not hold that seat of that epoch");
  }
  Inbox& inbox = search->inbox();
  if (message.has_hello()) return inbox.OpenLink(hello.from_seat());
  if (message.has_flush()) return inbox.Flush(hello.from_seat(), message.flush().last_number());
  if (!message.has_parcel()) return absl::InvalidArgumentError("an empty message");
  return inbox.Deliver(hello.from_seat(), message.parcel().number(),
                       std::move(*message.mutable_parcel()->mutable_keys()));
}

}  // namespace

absl::Status ServeHost(HostStream& stream, const Access& access, WorkerResources& resources,
                       EpochDirectory& epochs, const std::stop_token& stop) {
  const auto seated = resources.departure.NoteSeat();
  HostCall call(stream, access, resources, epochs, stop);
  absl::Status status = call.ObeyOrders();
  if (status.ok() || stop.stop_requested()) return status;
  Log(LogLevel::kInfo, "a search failed: ", status.message());
  const std::optional<v1::HostReply> reply = call.ReplyFor(status);
  if (!reply) return status;
  stream.Write(*reply);
  for (v1::HostOrder ignored; stream.Read(&ignored);) {
  }
  return absl::OkStatus();
}

absl::Status ServeLink(LinkStream& stream, const EpochDirectory& epochs) {
  v1::LinkMessage message;
  if (!stream.Read(&message) || !message.has_hello()) {
    return absl::InvalidArgumentError("a link begins with a hello");
  }
  const v1::LinkMessage::Hello hello = message.hello();
  // Held weakly between messages, so that a silent peer keeps no memory in use.
  const std::weak_ptr<HostedSearch> search = epochs.Find(hello.epoch());
  do {
    ICE_RETURN_IF_ERROR(TakeIn(message, hello, search.lock()));
    if (!message.has_parcel()) stream.Write(v1::LinkAck());
  } while (stream.Read(&message));
  return absl::OkStatus();
}

}  // namespace ice
