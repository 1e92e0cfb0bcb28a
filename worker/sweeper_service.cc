#include "worker/sweeper_service.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "common/base/allocator.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/convert_sweeps.h"
#include "common/cluster/rpc/dialer.h"
#include "common/cluster/rpc/server.h"
#include "common/polyomino/farm/room.h"
#include "common/polyomino/matrix/sweep_host.h"

namespace ice {

// This worker's share of one sweep. Give() may be called while it obeys an order.
class SweeperService::HostedSweep {
 public:
  HostedSweep(const polyomino::Sweep& sweep, std::shared_ptr<SpillFile> spill, const Access& access,
              WorkerResources& resources, const std::stop_token& stop)
      : spill_(std::move(spill)),
        access_(access),
        stop_(stop),
        room_(polyomino::RoomOf(resources.memory, spill_.get())),
        host_(sweep,
              {.threads = resources.cores.count(), .memory = &resources.memory, .stop = stop},
              {spill_.get(), [&resources, stop](absl::FunctionRef<void()> turn) {
                 resources.cores.RunTurn(1, stop, turn);
               }}) {}

  v1::SweepReply Offer(uint64_t id) const {
    v1::SweepReply reply;
    v1::SweepReply::Offer& offer = *reply.mutable_offer();
    offer.set_host(id);
    offer.set_threads(host_.threads());
    offer.set_free_memory(room_.memory);
    offer.set_free_disk(room_.disk);
    return reply;
  }

  absl::StatusOr<v1::SweepReply> Obey(const v1::SweepOrder& order) {
    if (order.has_run()) return Run(order.run());
    if (order.has_fetch()) {
      ICE_RETURN_IF_ERROR(Fetch(order.fetch()));
    } else if (order.has_append()) {
      const v1::States& states = order.append().states();
      ICE_ASSIGN_OR_RETURN(const auto pass, FromProto(order.append().pass(), host_.strip()));
      ICE_RETURN_IF_ERROR(host_.Append(pass, states.shard(), states.packed()));
    } else {
      return absl::InvalidArgumentError("the sweep is open already");
    }
    return v1::SweepReply();
  }

  absl::Status Give(const v1::StatesRequest& request, polyomino::StatesSink sink) {
    ICE_ASSIGN_OR_RETURN(const auto pass, FromProto(request.pass(), host_.strip()));
    const std::span shards(request.shards().data(), request.shards().size());
    return request.copy_all() ? host_.Read(pass, sink) : host_.GiveAway(pass, shards, sink);
  }

 private:
  absl::Status Fetch(const v1::SweepOrder::Fetch& order) {
    ICE_ASSIGN_OR_RETURN(const Endpoint from, FromProto(order.from()));
    ICE_ASSIGN_OR_RETURN(const auto pass, FromProto(order.states().pass(), host_.strip()));
    std::shared_ptr<grpc::Channel>& channel = channels_[from];
    if (channel == nullptr) channel = Dial(from, access_);
    return AskForStates(
        channel, access_, order.states(), stop_,
        [&](int shard, absl::string_view bytes) { return host_.Append(pass, shard, bytes); });
  }

  absl::StatusOr<v1::SweepReply> Run(const v1::SweepOrder::Run& order) {
    ICE_ASSIGN_OR_RETURN(const auto pass, FromProto(order.pass(), host_.strip()));
    ICE_ASSIGN_OR_RETURN(const auto next, FromProto(order.next(), host_.strip()));
    std::vector<int> shards(order.shards().begin(), order.shards().end());
    if (next.number <= pass.number ||
        std::ranges::any_of(shards, [&](int shard) { return shard < 0 || shard >= pass.shards; })) {
      return absl::InvalidArgumentError("the pass has no such shard or successor");
    }
    ICE_ASSIGN_OR_RETURN(const auto result, host_.RunShards(pass, next, std::move(shards)));
    v1::SweepReply reply;
    *reply.mutable_result() = ToProto(result);
    return reply;
  }

  const std::shared_ptr<SpillFile> spill_;
  const Access& access_;
  const std::stop_token stop_;
  const polyomino::Room room_;
  polyomino::SweepHost host_;
  std::map<Endpoint, std::shared_ptr<grpc::Channel>> channels_;  // To the other hosts.
};

grpc::Status SweeperService::Host(grpc::ServerContext* context, Stream* stream) {
  return ServeLeased(
      *context, access_, resources_.jobs, [&](const std::stop_token& stop) -> absl::Status {
        const absl::Cleanup trim = [] { ReturnFreeMemory(); };
        v1::SweepOrder order;
        if (!stream->Read(&order)) return absl::OkStatus();
        ICE_ASSIGN_OR_RETURN(const polyomino::Sweep sweep, FromProto(order.open()));
        ICE_ASSIGN_OR_RETURN(std::shared_ptr<SpillFile> spill, resources_.ShareSpillFile());
        const auto host =
            std::make_shared<HostedSweep>(sweep, std::move(spill), access_, resources_, stop);
        const uint64_t id = UniqueId();
        {
          const std::scoped_lock lock(mutex_);
          hosts_[id] = host;
        }
        const absl::Cleanup forget = [&] {
          const std::scoped_lock lock(mutex_);
          hosts_.erase(id);
        };
        for (v1::SweepReply reply = host->Offer(id);
             stream->Write(reply) && stream->Read(&order);) {
          ICE_ASSIGN_OR_RETURN(reply, host->Obey(order));
        }
        return absl::OkStatus();
      });
}

grpc::Status SweeperService::Give(grpc::ServerContext* context, const v1::StatesRequest* request,
                                  grpc::ServerWriter<v1::States>* stream) {
  return Serve(*context, access_, [&]() -> absl::Status {
    ICE_ASSIGN_OR_RETURN(const Admission::Ticket ticket, giving_calls_.Enter());
    const std::shared_ptr<HostedSweep> host = Find(request->host());
    if (host == nullptr) return absl::NotFoundError("it has left the sweep");
    return host->Give(*request, [&](int shard, absl::string_view bytes) {
      v1::States states;
      states.set_shard(shard);
      states.set_packed(std::string(bytes));
      return stream->Write(states) ? absl::OkStatus() : absl::CancelledError("the caller has gone");
    });
  });
}

std::shared_ptr<SweeperService::HostedSweep> SweeperService::Find(uint64_t id) {
  const std::scoped_lock lock(mutex_);
  const auto found = hosts_.find(id);
  return found != hosts_.end() ? found->second : nullptr;
}

}  // namespace ice
