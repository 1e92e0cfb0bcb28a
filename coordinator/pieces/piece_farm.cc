// A list or a count on workers. Mostly each of them grows batches by itself. But sweeps that are
// too large for one worker, or that are to be saved, run one at a time, divided among all.

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/threads.h"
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

// The growers of one worker share a flag, so that the team hears only of their first failure.
using FailedFlag = std::shared_ptr<std::atomic<bool>>;

class PieceJob {
 public:
  PieceJob(polyomino::PieceRequest request, const JobContext& context)
      : rest_(std::move(request)), context_(context) {}

  // A try ends when it has lost the workers that it needs. The team counts each failure, so the
  // tries come to an end.
  absl::Status Run(absl::Duration look_every) {
    // Without a thread for it, newcomers are noticed only between tries.
    const absl::StatusOr<std::jthread> lookout =
        StartThread([=, this](const std::stop_token& stop) {
          while (SleepFor(look_every, stop)) roll_is_fresh_ = context_.team.CallRoll(stop).ok();
        });
    for (std::vector<Member> members = context_.first_members;;) {
      need_ = NeedOf(rest_);
      lost_worker_ = false;
      const bool divides = need_.states > 0 && MustDivide(members);
      absl::Status status = divides ? RunSweepsInOrder(members) : RunFarm(members);
      ICE_RETURN_IF_ERROR(delivered_);
      if (status.ok() && !divides) return status;
      ICE_RETURN_IF_ERROR(context_.limits.Check());
      if (absl::IsResourceExhausted(status)) {
        if (divides || need_.states == 0) return status;
        outgrew_workers_ = true;
      } else if (!status.ok() && !lost_worker_) {
        return status;
      }
      ICE_ASSIGN_OR_RETURN(members, context_.team.CallRoll(context_.limits.stop));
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
    int threads = 0;
    int idle = 0;
    for (const Member& member : members) {
      threads += member.info.threads;
      idle += HoldsWholeSweeps(member) ? 0 : member.info.threads;
    }
    return context_.snapshots != nullptr || outgrew_workers_ || idle >= threads ||
           idle > kIdleShare * threads;
  }

  absl::Status RunFarm(std::span<const Member> members) {
    hired_.clear();
    const auto recruit = [this] {
      return roll_is_fresh_.exchange(false) ? Hire(context_.team.Present()) : std::vector<Grower>();
    };
    roll_is_fresh_ = false;
    return polyomino::RunFarm(rest_, Hire(members), {.stop = context_.limits.stop}, Sink(),
                              recruit);
  }

  // The growers of those members that have none at work.
  std::vector<Grower> Hire(std::span<const Member> members) {
    std::vector<Grower> growers;
    for (const Member& member : members) {
      FailedFlag& failed = hired_[member.info.id];
      const bool at_work = failed != nullptr && !*failed;
      const bool dismissed = failed != nullptr && context_.team.IsDismissed(member);
      if (at_work || dismissed || !HoldsWholeSweeps(member)) continue;
      failed = std::make_shared<std::atomic<bool>>();
      std::vector<Grower> calls = context_.calls.NewGrowers(member, rest_.query, Progress());
      std::vector<int> threads(calls.size(), 1);
      if (need_.states > 0) {
        threads = ThreadsOfGrowers(rest_.query, std::max(member.info.threads, 1),
                                   static_cast<int>(members.size()), SweepsThatFit(member));
      }
      for (size_t i = 0; i < std::min(calls.size(), threads.size()); ++i) {
        growers.push_back(Watched(member, std::move(calls[i]), threads[i], failed));
      }
    }
    return growers;
  }

  Grower Watched(const Member& member, Grower grow, int threads, const FailedFlag& failed) {
    return [=, this, grow = std::move(grow)](auto seeds, Limits limits) {
      limits.threads = threads;
      absl::StatusOr<polyomino::BatchResult> result = grow(seeds, limits);
      if (!result.ok() && !limits.stop.stop_requested() && !failed->exchange(true)) {
        context_.team.NoteFailure(member, result.status());
        lost_worker_ = true;
      }
      return result;
    };
  }

  // Returns once no sweep is left. Those that take only moments all go to the largest worker.
  absl::Status RunSweepsInOrder(std::span<const Member> members) {
    const Member& largest = *std::ranges::max_element(
        members, {}, [](const Member& member) { return member.info.memory_limit; });
    const Grower small =
        Watched(largest, context_.calls.NewGrowers(largest, rest_.query, Progress()).front(),
                largest.info.threads, std::make_shared<std::atomic<bool>>());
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
    const absl::Status enlisted = hosts.Enlist();
    if (hosts.lost_worker()) lost_worker_ = true;
    return enlisted.ok() ? CheckRoomOnWorkers(rest_.query, need_, hosts.Rooms()) : enlisted;
  }

  absl::StatusOr<polyomino::BatchResult> Divide(const polyomino::Seed& seed) {
    // A sweep that is to be saved keeps its workers until it has been.
    DividedSweep hosts(
        SweepOf(rest_.query, seed), context_.calls, context_.team,
        context_.snapshots != nullptr ? context_.cancellation : context_.limits.stop);
    const polyomino::GrowOptions options = {.on_progress = Progress(),
                                            .snapshots = context_.snapshots};
    const absl::Status enlisted = hosts.Enlist();
    absl::StatusOr<polyomino::BatchResult> result =
        enlisted.ok() ? GrowSweep(rest_.query, seed, hosts, context_.limits, options) : enlisted;
    if (hosts.lost_worker()) lost_worker_ = true;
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
  absl::Status delivered_;                // The client's error, if it has had one.
  bool outgrew_workers_ = false;          // A sweep was larger than its estimate.
  std::map<uint64_t, FailedFlag> hired_;  // By the worker's id.
  std::atomic<bool> lost_worker_ = false;
  std::atomic<bool> roll_is_fresh_ = false;
};

}  // namespace

Verdict RunOnWorkers(const polyomino::PieceRequest& request, const JobContext& context,
                     absl::Duration look_every) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  ICE_RETURN_IF_ERROR(PieceJob(request, context).Run(look_every));
  return Enumerated{};
}

}  // namespace ice
