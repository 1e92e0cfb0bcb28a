#include <algorithm>
#include <limits>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/polyomino/farm/table_fork.h"
#include "coordinator/run_job.h"

namespace ice {
namespace {

// One run of the farm, with the workers that share it. Thread-safe.
class FarmRun {
 public:
  FarmRun(std::vector<Member> members, const JobContext& context)
      : members_(std::move(members)), context_(context) {}

  // With `one_sweep`, no worker gets two sweeps at a time. The run must outlive the growers.
  std::vector<polyomino::Grower> Growers(const polyomino::Query& query, bool one_sweep) {
    const int machines =
        one_sweep ? std::numeric_limits<int>::max() : static_cast<int>(members_.size());
    std::vector<polyomino::Grower> growers;
    for (const Member& member : members_) {
      std::vector<polyomino::Grower> calls = context_.calls.NewGrowers(member, query);
      std::vector<int> threads(calls.size(), 1);
      if (HasSweeps(query)) {
        threads = ThreadsOfGrowers(query, std::max(member.info.threads, 1), machines);
      }
      for (size_t i = 0; i < std::min(calls.size(), threads.size()); ++i) {
        growers.push_back(Watched(member, std::move(calls[i]), threads[i]));
      }
    }
    return growers;
  }

  bool AnyFailed() {
    const std::scoped_lock lock(mutex_);
    return !failed_.empty();
  }

  // Whether the worker is among the members, and has not failed.
  bool Uses(const Member& worker) {
    const std::scoped_lock lock(mutex_);
    const auto is_worker = [&](const Member& member) { return member.info.id == worker.info.id; };
    return std::ranges::any_of(members_, is_worker) && !failed_.contains(worker.info.id);
  }

 private:
  // The team hears of each member's first failure.
  polyomino::Grower Watched(const Member& member, polyomino::Grower grow, int threads) {
    return [this, &member, grow = std::move(grow), threads](auto seeds, Limits limits) {
      limits.threads = threads;
      absl::StatusOr<polyomino::BatchResult> result = grow(seeds, limits);
      if (result.ok() || limits.stop.stop_requested()) return result;
      const std::scoped_lock lock(mutex_);
      if (failed_.insert(member.info.id).second) {
        context_.team.NoteFailure(member, result.status());
      }
      return result;
    };
  }

  const std::vector<Member> members_;
  const JobContext& context_;
  std::mutex mutex_;
  std::set<uint64_t> failed_;  // By their ids.
};

bool HasNewcomer(FarmRun& run, const JobContext& context) {
  const absl::StatusOr<std::vector<Member>> present = context.team.CallRoll(context.limits.stop);
  return present.ok() &&
         !std::ranges::all_of(*present, [&](const Member& member) { return run.Uses(member); });
}

}  // namespace

// A run ends when there is a newcomer or all its workers have failed. The team counts each
// failure, so the runs that deliver nothing come to an end.
Verdict RunOnWorkers(const polyomino::PieceRequest& request, const JobContext& context,
                     absl::Duration look_every) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  std::vector<Member> members = context.first_members;
  bool one_sweep = false;
  for (polyomino::PieceRequest rest = request;;) {
    FarmRun run(std::move(members), context);
    absl::Duration next_look = Uptime() + look_every;
    bool newcomer = false;
    absl::Status delivered;
    const auto sink = [&](const polyomino::Delivery& delivery) {
      delivered = context.reporter.Send(delivery);
      rest.after = delivery.last_seed;
      if (!delivered.ok() || Uptime() < next_look) return delivered;
      newcomer = HasNewcomer(run, context);
      next_look = Uptime() + look_every;
      return newcomer ? absl::CancelledError("the run is over") : absl::OkStatus();
    };
    absl::Status status =
        RunFarm(rest, run.Growers(rest.query, one_sweep), {.stop = context.limits.stop}, sink);
    ICE_RETURN_IF_ERROR(delivered);
    if (status.ok()) return Enumerated{};
    if (!newcomer && !run.AnyFailed()) return status;
    if (absl::IsResourceExhausted(status) && std::exchange(one_sweep, true)) return status;
    ICE_ASSIGN_OR_RETURN(members, context.team.CallRoll(context.limits.stop));
  }
}

}  // namespace ice
