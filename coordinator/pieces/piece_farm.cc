// A list or a count on workers. Mostly each of them grows batches by itself. But sweeps that are
// too large for one worker, or that are to be saved, run one at a time, divided among all.

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/polyomino/farm/room.h"
#include "coordinator/pieces/divided_sweep.h"
#include "coordinator/run_job.h"

namespace ice {
namespace {

using polyomino::Grower;

// Dividing a sweep sends its states over the network in every pass. So the workers that are too
// small for a whole one stay idle instead, if they have no more than this share of the threads.
constexpr double kIdleShare = 0.25;

class PieceJob {
 public:
  PieceJob(polyomino::PieceRequest request, const JobContext& context)
      : rest_(std::move(request)), context_(context) {}

  // A try ends when it has lost the workers that it needs. The team counts each failure, so the
  // tries come to an end.
  absl::Status Run() {
    while (true) {
      const absl::Duration began = Uptime();
      need_ = NeedOf(rest_);
      ICE_ASSIGN_OR_RETURN(const auto members, context_.team.Assemble(context_.limits.stop));
      const bool divides = need_.states > 0 && MustDivide(members);
      absl::Status status = divides ? RunSweepsInOrder(members) : RunFarm();
      ICE_RETURN_IF_ERROR(delivered_);
      if (status.ok() && !divides) return status;
      ICE_RETURN_IF_ERROR(context_.limits.Check());
      if (absl::IsResourceExhausted(status)) {
        if (divides || need_.states == 0) return status;
        outgrew_workers_ = true;
      } else if (!status.ok() && !context_.team.HasFailedSince(began)) {
        return status;
      }
      ICE_RETURN_IF_ERROR(context_.team.CallRoll(context_.limits.stop).status());
    }
  }

 private:
  int SweepsThatFit(const Member& member) const {
    return polyomino::SweepsThatFit(need_, member.info.memory_limit);
  }

  bool HoldsWholeSweeps(const Member& member) const {
    return need_.states == 0 || SweepsThatFit(member) > 0;
  }

  bool MustDivide(std::span<const Member> members) const {
    int idle = 0;
    for (const Member& member : members) idle += HoldsWholeSweeps(member) ? 0 : member.info.threads;
    return context_.snapshots != nullptr || outgrew_workers_ ||
           idle > kIdleShare * CountThreads(members);
  }

  absl::Status RunFarm() {
    const std::vector<Grower> growers = HireNewcomers();
    if (growers.empty()) return absl::UnavailableError("no usable worker");
    return polyomino::RunFarm(rest_, growers, {.stop = context_.limits.stop}, Sink(),
                              [this] { return HireNewcomers(); });
  }

  std::vector<Grower> HireNewcomers() {
    std::vector<Grower> growers;
    for (const std::shared_ptr<Hire>& hire : context_.team.HireNewcomers()) {
      const Member& member = hire->member;
      if (!HoldsWholeSweeps(member)) continue;
      std::vector<Grower> calls = context_.calls.NewGrowers(member, rest_.query, Progress());
      std::vector<int> threads(calls.size(), 1);
      if (need_.states > 0) {
        const int machines = std::max(static_cast<int>(context_.team.Present().size()), 1);
        threads =
            ThreadsOfGrowers(rest_.query, member.info.threads, machines, SweepsThatFit(member));
      }
      for (size_t i = 0; i < std::min(calls.size(), threads.size()); ++i) {
        growers.push_back(Watched(hire, std::move(calls[i]), threads[i]));
      }
    }
    return growers;
  }

  Grower Watched(const std::shared_ptr<Hire>& hire, Grower grow, int threads) {
    return [=, this, grow = std::move(grow)](auto seeds, Limits limits) {
      limits.threads = threads;
      absl::StatusOr<polyomino::BatchResult> result = grow(seeds, limits);
      if (!result.ok() && !limits.stop.stop_requested()) {
        context_.team.NoteFailure(*hire, result.status());
      }
      return result;
    };
  }

  // Returns once no sweep is left. Those that take only moments all go to the largest worker.
  absl::Status RunSweepsInOrder(std::span<const Member> members) {
    const Member& largest = *std::ranges::max_element(
        members, {}, [](const Member& member) { return member.info.memory_limit; });
    const Grower small = Watched(
        std::make_shared<Hire>(largest),
        context_.calls.NewGrowers(largest, rest_.query, Progress()).front(), largest.info.threads);
    const Grower large = [this](auto seeds, const Limits& /*limits*/) { return Divide(seeds[0]); };
    ICE_RETURN_IF_ERROR(CheckRoom());
    polyomino::SeedSplitter splitter(rest_, 1);
    while (std::optional<polyomino::Batch> batch = splitter.Next()) {
      const polyomino::Seed& seed = batch->seeds.front();
      if (KindOf(rest_.query, seed) != polyomino::SeedKind::kSweep) break;
      const Grower& grow = IsLargeSweep(rest_.query, seed) ? large : small;
      ICE_RETURN_IF_ERROR(
          GrowAndDeliver(*std::move(batch), grow, {.stop = context_.limits.stop}, Sink()));
    }
    return absl::OkStatus();
  }

  // Only a host tells how much disk it has, so this makes hosts of the smallest sweep.
  absl::Status CheckRoom() {
    DividedSweep hosts({}, context_.calls, context_.team, context_.limits.stop);
    ICE_RETURN_IF_ERROR(hosts.Enlist());
    return CheckRoomOnWorkers(rest_.query, need_, hosts.Rooms());
  }

  absl::StatusOr<polyomino::BatchResult> Divide(const polyomino::Seed& seed) {
    // A sweep that is to be saved keeps its workers until it has been.
    DividedSweep hosts(
        SweepOf(rest_.query, seed), context_.calls, context_.team,
        context_.snapshots != nullptr ? context_.cancellation : context_.limits.stop);
    const polyomino::GrowOptions options = {.on_progress = Progress(),
                                            .snapshots = context_.snapshots};
    ICE_RETURN_IF_ERROR(hosts.Enlist());
    absl::StatusOr<polyomino::BatchResult> result =
        GrowSweep(rest_.query, seed, hosts, context_.limits, options);
    if (result.ok()) result->worker = "all workers together";
    return result;
  }

  polyomino::DeliverySink Sink() {
    return [this](const polyomino::Delivery& delivery) {
      rest_.after = delivery.last_seed;
      return delivered_ = context_.reporter.Send(delivery);
    };
  }

  polyomino::ProgressSink Progress() const {
    return [this](const polyomino::SweepProgress& progress) {
      context_.reporter.Send(progress).IgnoreError();
    };
  }

  polyomino::PieceRequest rest_;
  const JobContext& context_;
  polyomino::MemoryNeed need_;
  absl::Status delivered_;        // The client's error, if it has had one.
  bool outgrew_workers_ = false;  // A sweep was larger than its estimate.
};

}  // namespace

Verdict RunOnWorkers(const polyomino::PieceRequest& request, const JobContext& context) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  ICE_RETURN_IF_ERROR(PieceJob(request, context).Run());
  return Enumerated{};
}

}  // namespace ice
