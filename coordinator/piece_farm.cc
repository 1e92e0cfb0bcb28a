#include "coordinator/piece_farm.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "common/base/status_macros.h"
#include "common/rpc/chunks.h"
#include "common/rpc/convert_pieces.h"
#include "common/rpc/dialer.h"
#include "common/rpc/waiting.h"
#include "coordinator/cluster_client.h"
#include "coordinator/grpc_workers.h"
#include "coordinator/team.h"
#include "ice/v1/pieces.grpc.pb.h"

namespace ice {
namespace {

// While one call's batch is on a worker's thread, the other's is on the network.
constexpr int kCallsPerThread = 2;
constexpr int kMostThreadsPerWorker = 1024;

// One worker's calls of PieceGrower.Grow for one shift. They share a connection.
class Farmhand {
 public:
  Farmhand(Member member, const polyomino::Job& job, const Access& access, Team& team)
      : member_(std::move(member)),
        job_(job),
        access_(access),
        team_(team),
        stub_(Dial(member_.endpoint, access)),
        lanes_(kCallsPerThread * std::clamp(member_.info.threads, 1, kMostThreadsPerWorker)) {}

  void AddGrowersTo(std::vector<polyomino::Grower>& growers) {
    for (Lane& lane : lanes_) {
      growers.emplace_back([this, &lane](auto seeds, const Limits& limits) {
        absl::StatusOr<polyomino::Harvest> harvest = Ask(lane, seeds, limits.stop);
        if (!harvest.ok() && !limits.stop.stop_requested() && !failed_.exchange(true)) {
          team_.Strike(member_, harvest.status().message());
        }
        return harvest;
      });
    }
  }

  bool failed() const { return failed_; }

 private:
  // Opened by its first batch.
  struct Lane {
    std::optional<Call> call;
    std::unique_ptr<grpc::ClientReaderWriter<v1::SeedBatch, v1::GrowReply>> stream;
  };

  absl::StatusOr<polyomino::Harvest> Ask(Lane& lane, std::span<const polyomino::Seed> seeds,
                                         const std::stop_token& stop) {
    v1::SeedBatch batch;
    *batch.mutable_job() = ToProto(job_);
    for (const polyomino::Seed& seed : seeds)
      batch.add_seeds(std::string(seed.begin(), seed.end()));
    if (lane.stream == nullptr) {
      lane.stream = stub_.Grow(lane.call.emplace(access_, stop).context());
      batch.set_opens_job(&lane == &lanes_.front());
    }
    lane.stream->Write(batch);  // If it fails, so does the read.
    v1::GrowReply reply;
    ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(*lane.stream, reply));
    if (!read) return WhyEnded(*lane.stream);
    if (!reply.has_harvest()) return absl::InternalError("its reply is empty");
    ICE_ASSIGN_OR_RETURN(polyomino::Harvest harvest, FromProto(reply.harvest(), job_));
    harvest.worker = member_.endpoint.ToString();
    return harvest;
  }

  const Member member_;
  const polyomino::Job job_;
  const Access& access_;
  Team& team_;
  v1::PieceGrower::Stub stub_;
  std::vector<Lane> lanes_;
  std::atomic<bool> failed_ = false;
};

absl::Status RelayFromCoordinator(const Address& coordinator, const Access& access,
                                  const polyomino::Order& order, const PieceObserver& observer,
                                  const std::stop_token& stop) {
  Call call(access, stop);
  const auto stream =
      v1::PieceFarm::Stub(Dial({coordinator}, access)).Enumerate(call.context(), ToProto(order));
  for (v1::PieceEvent event;;) {
    const absl::StatusOr<bool> read = ReadInChunks(*stream, event);
    if (!read.ok()) return CoordinatorFailure(coordinator, read.status());
    if (!*read) break;
    if (event.has_warning()) observer.on_warning(event.warning());
    if (!event.has_delivery()) continue;
    const auto delivery = FromProto(event.delivery(), order.job);
    if (!delivery.ok()) return CoordinatorFailure(coordinator, delivery.status());
    ICE_RETURN_IF_ERROR(observer.reap(*delivery));
  }
  absl::Status status = FromGrpc(stream->Finish());
  if (status.ok() || stop.stop_requested()) return status;
  return CoordinatorFailure(coordinator, status);
}

}  // namespace

absl::Status FarmOutPieces(const polyomino::Order& order, const Roster& roster,
                           const Access& access, const PieceObserver& observer,
                           const std::stop_token& stop, absl::Duration shift) {
  ICE_RETURN_IF_ERROR(CheckJob(order.job, order.part));
  std::mutex observing;
  Team team(roster, [&](const std::string& warning) {
    const std::scoped_lock lock(observing);
    observer.on_warning(warning);
  });
  // A shift ends when its time is up or all its workers have failed. Each failure is a strike, so
  // the shifts that deliver nothing come to an end.
  for (polyomino::Order rest = order;;) {
    ICE_ASSIGN_OR_RETURN(std::vector<Member> members, team.Muster(stop));
    std::deque<Farmhand> hands;
    std::vector<polyomino::Grower> growers;
    for (Member& member : members) {
      hands.emplace_back(std::move(member), order.job, access, team).AddGrowersTo(growers);
    }
    const absl::Duration shift_end = Uptime() + shift;
    absl::Status reaped;
    const auto reap = [&](const polyomino::Delivery& delivery) {
      const std::scoped_lock lock(observing);
      reaped = observer.reap(delivery);
      rest.after = delivery.last_seed;
      return Uptime() < shift_end ? reaped : absl::AbortedError("the shift is over");
    };
    absl::Status status = RunFarm(rest, growers, {.stop = stop}, reap);
    if (status.ok() || !reaped.ok()) return reaped;
    const bool shift_over = absl::IsAborted(status) && Uptime() >= shift_end;
    if (!shift_over && std::ranges::none_of(hands, &Farmhand::failed)) return status;
  }
}

absl::Status SubmitPieces(const ClusterSettings& cluster, const Access& access,
                          const polyomino::Order& order, const PieceObserver& observer,
                          const std::stop_token& stop) {
  if (cluster.coordinator) {
    return RelayFromCoordinator(*cluster.coordinator, access, order, observer, stop);
  }
  return FarmOutPieces(order, GrpcWorkers(cluster.workers, access).roster(), access, observer,
                       stop);
}

}  // namespace ice
