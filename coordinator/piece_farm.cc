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
class WorkerGrowers {
 public:
  WorkerGrowers(Member member, const polyomino::Query& query, const Access& access, Team& team)
      : member_(std::move(member)),
        query_(query),
        access_(access),
        team_(team),
        stub_(Dial(member_.endpoint, access)),
        calls_(kCallsPerThread * std::clamp(member_.info.threads, 1, kMostThreadsPerWorker)) {}

  void AddGrowersTo(std::vector<polyomino::Grower>& growers) {
    for (GrowCall& call : calls_) {
      growers.emplace_back([this, &call](auto seeds, const Limits& limits) {
        absl::StatusOr<polyomino::BatchResult> result = Ask(call, seeds, limits.stop);
        if (!result.ok() && !limits.stop.stop_requested() && !failed_.exchange(true)) {
          team_.Strike(member_, result.status().message());
        }
        return result;
      });
    }
  }

  bool failed() const { return failed_; }

 private:
  // Opened by its first batch.
  struct GrowCall {
    std::optional<Call> rpc;
    std::unique_ptr<grpc::ClientReaderWriter<v1::SeedBatch, v1::GrowReply>> stream;
  };

  absl::StatusOr<polyomino::BatchResult> Ask(GrowCall& call, std::span<const polyomino::Seed> seeds,
                                             const std::stop_token& stop) {
    v1::SeedBatch batch;
    *batch.mutable_job() = ToProto(query_);
    for (const polyomino::Seed& seed : seeds)
      batch.add_seeds(std::string(seed.begin(), seed.end()));
    if (call.stream == nullptr) {
      call.stream = stub_.Grow(call.rpc.emplace(access_, stop).context());
      batch.set_opens_job(&call == &calls_.front());
    }
    call.stream->Write(batch);  // If it fails, so does the read.
    v1::GrowReply reply;
    ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(*call.stream, reply));
    if (!read) return WhyEnded(*call.stream);
    if (!reply.has_harvest()) return absl::InternalError("its reply is empty");
    ICE_ASSIGN_OR_RETURN(polyomino::BatchResult result, FromProto(reply.harvest(), query_));
    result.worker = member_.endpoint.ToString();
    return result;
  }

  const Member member_;
  const polyomino::Query query_;
  const Access& access_;
  Team& team_;
  v1::PieceGrower::Stub stub_;
  std::vector<GrowCall> calls_;
  std::atomic<bool> failed_ = false;
};

absl::Status RelayFromCoordinator(const Address& coordinator, const Access& access,
                                  const polyomino::PieceRequest& request,
                                  const PieceObserver& observer, const std::stop_token& stop) {
  Call call(access, stop);
  const auto stream =
      v1::PieceFarm::Stub(Dial({coordinator}, access)).Enumerate(call.context(), ToProto(request));
  for (v1::PieceEvent event;;) {
    const absl::StatusOr<bool> read = ReadInChunks(*stream, event);
    if (!read.ok()) return CoordinatorFailure(coordinator, read.status());
    if (!*read) break;
    if (event.has_warning()) observer.on_warning(event.warning());
    if (!event.has_delivery()) continue;
    const auto delivery = FromProto(event.delivery(), request.query);
    if (!delivery.ok()) return CoordinatorFailure(coordinator, delivery.status());
    ICE_RETURN_IF_ERROR(observer.sink(*delivery));
  }
  absl::Status status = FromGrpc(stream->Finish());
  if (status.ok() || stop.stop_requested()) return status;
  return CoordinatorFailure(coordinator, status);
}

}  // namespace

absl::Status FarmOutPieces(const polyomino::PieceRequest& request, const Roster& roster,
                           const Access& access, const PieceObserver& observer,
                           const std::stop_token& stop, absl::Duration shift) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  std::mutex observing;
  Team team(roster, [&](const std::string& warning) {
    const std::scoped_lock lock(observing);
    observer.on_warning(warning);
  });
  // A shift ends when its time is up or all its workers have failed. Each failure is a strike, so
  // the shifts that deliver nothing come to an end.
  for (polyomino::PieceRequest rest = request;;) {
    ICE_ASSIGN_OR_RETURN(std::vector<Member> members, team.Muster(stop));
    std::deque<WorkerGrowers> workers;
    std::vector<polyomino::Grower> growers;
    for (Member& member : members) {
      workers.emplace_back(std::move(member), request.query, access, team).AddGrowersTo(growers);
    }
    const absl::Duration shift_end = Uptime() + shift;
    absl::Status delivered;
    const auto sink = [&](const polyomino::Delivery& delivery) {
      const std::scoped_lock lock(observing);
      delivered = observer.sink(delivery);
      rest.after = delivery.last_seed;
      return Uptime() < shift_end ? delivered : absl::AbortedError("the shift is over");
    };
    absl::Status status = RunFarm(rest, growers, {.stop = stop}, sink);
    if (status.ok() || !delivered.ok()) return delivered;
    const bool shift_over = absl::IsAborted(status) && Uptime() >= shift_end;
    if (!shift_over && std::ranges::none_of(workers, &WorkerGrowers::failed)) return status;
  }
}

absl::Status SubmitPieces(const ClusterSettings& cluster, const Access& access,
                          const polyomino::PieceRequest& request, const PieceObserver& observer,
                          const std::stop_token& stop) {
  if (cluster.coordinator) {
    return RelayFromCoordinator(*cluster.coordinator, access, request, observer, stop);
  }
  return FarmOutPieces(request, GrpcWorkers(cluster.workers, access).roster(), access, observer,
                       stop);
}

}  // namespace ice
