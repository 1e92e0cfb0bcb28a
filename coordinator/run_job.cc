#include "coordinator/run_job.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/rpc/waiting.h"
#include "common/solver/engines/search_engine.h"
#include "common/solver/solver.h"
#include "coordinator/cluster_search.h"
#include "coordinator/engine_farm.h"

namespace ice {
namespace {

// The search's part of the time beside the other engines. It is the only one that ends on every
// puzzle, but with many bits it is the annealer that answers.
constexpr double kDutyWithFewBits = 0.5;
constexpr double kDutyWithManyBits = 0.03;

// The parts of a puzzle take turns, since any may be the impossible one. But each that is on the
// workers takes one of their places for jobs.
constexpr int kMostEpochs = 3;

// Where each engine of a job runs.
struct Placement {
  EngineSet here;  // The search, which drives the workers, and the windows if they can prune it.
  EngineSet on_workers;
};

absl::StatusOr<Placement> PlaceEngines(const ClusterJob& job) {
  Placement placement;
  if (job.counts()) return placement;
  ICE_ASSIGN_OR_RETURN(EngineSet engines, ParseEngines(job.engines));
  if (job.shortest) engines = ForFewestMoves(std::move(engines));
  const bool prunable = (job.shortest || IsSmall(job.puzzle)) &&
                        std::ranges::count(engines, Concludes::kEither, &EngineSpec::concludes) > 0;
  for (EngineSpec& engine : engines) {
    const bool here = engine.concludes == Concludes::kEither ||
                      (engine.concludes == Concludes::kImpossible && prunable);
    (here ? placement.here : placement.on_workers).push_back(std::move(engine));
  }
  return placement;
}

ClusterSearchOptions OptionsFor(const ClusterJob& job, const SearchSpec& spec, bool alone) {
  ClusterSearchOptions options;
  if (!alone) {
    options.duty = IsSmall(spec.puzzle) ? kDutyWithFewBits : kDutyWithManyBits;
  } else if (job.workers_only) {
    options.effort_alone = 0;
  }
  return options;
}

absl::StatusOr<ClusterAnswer> CountOnWorkers(const Campaign& campaign, const Limits& limits) {
  const SearchSpec spec = {.goal = SearchGoal::kCount, .puzzle = campaign.job.puzzle};
  ICE_ASSIGN_OR_RETURN(
      const std::unique_ptr<Search> search,
      CreateClusterSearch(spec, limits, campaign, OptionsFor(campaign.job, spec, /*alone=*/true)));
  while (true) {
    ICE_ASSIGN_OR_RETURN(const SearchResult result, search->Advance(0));
    const auto* dry = std::get_if<RanDry>(&result);
    campaign.ledger.RecordOwnEngines(
        {{.engine = "search",
          .effort = search->stats().effort,
          .detail = absl::StrCat(search->stats().positions(), " positions"),
          .answered = dry != nullptr}});
    if (dry != nullptr) return Counted{dry->positions};
  }
}

// The solver brings the cheap facts, the independent parts and their pruning.
absl::StatusOr<ClusterAnswer> SearchOnWorkers(const Campaign& campaign, const Placement& placement,
                                              Limits limits) {
  std::atomic<int> searches = 0;
  const auto create_search = [&](const SearchSpec& spec, const Limits& search_limits) {
    ClusterSearchOptions options = OptionsFor(campaign.job, spec, placement.on_workers.empty());
    options.number = searches++;
    return CreateClusterSearch(spec, search_limits, campaign, options);
  };
  SolveOptions options = {
      .engines = placement.here,
      .shortest = campaign.job.shortest,
      .seed = campaign.job.seed,
      .on_progress = [&](const auto& engines) { campaign.ledger.RecordOwnEngines(engines); },
  };
  std::ranges::find(options.engines, Concludes::kEither, &EngineSpec::concludes)->make =
      [&](const EngineContext& context) {
        return std::make_unique<SearchEngine>(context, create_search);
      };
  limits.threads = std::ssize(options.engines);  // The search's thread mostly waits.
  Outcome outcome = Solve(campaign.job.puzzle, options, limits);
  campaign.ledger.RecordOwnEngines(outcome.stats);
  return AnswerOf(std::move(outcome.verdict));
}

// Keeps the first answer, and stops the others. Thread-safe.
class FinishLine {
 public:
  explicit FinishLine(const std::stop_token& stop) : stop_(stop) {}

  std::stop_token stop() const { return stop_.token(); }

  // Among failures, the lack of workers says most, since it decides the exit status.
  void Cross(absl::StatusOr<ClusterAnswer> result, bool final_if_failed = false) {
    const std::scoped_lock lock(mutex_);
    if (final_ || (!result.ok() && absl::IsUnavailable(result_.status()))) return;
    result_ = std::move(result);
    final_ = result_.ok() || final_if_failed;
    if (final_) stop_.Request();
  }

  absl::StatusOr<ClusterAnswer> TakeResult() { return std::move(result_); }

 private:
  ChildStop stop_;
  std::mutex mutex_;
  bool final_ = false;
  absl::StatusOr<ClusterAnswer> result_ = absl::CancelledError("cancelled");
};

}  // namespace

absl::StatusOr<ClusterAnswer> RunClusterJob(const ClusterJob& job, const Roster& roster,
                                            const WorkerCalls& calls, MemoryBudget& memory,
                                            const JobObserver& observer,
                                            const std::stop_token& stop) {
  ICE_ASSIGN_OR_RETURN(const Placement placement, PlaceEngines(job));
  Ledger ledger(observer);
  Team team(roster, [&ledger](const std::string& warning) { ledger.Warn(warning); });
  ICE_ASSIGN_OR_RETURN(std::vector<Member> members, team.Muster(stop));
  Admission epochs(kMostEpochs, "searches");
  const Campaign campaign = {job, calls, team, ledger, epochs, std::move(members)};
  ledger.Started(campaign.first_members);

  FinishLine finish(stop);
  std::vector<std::jthread> shares;
  for (int i = 0; !placement.on_workers.empty() && i < std::ssize(campaign.first_members); ++i) {
    shares.emplace_back(
        [&, i] { finish.Cross(RunEngineShare(campaign, placement.on_workers, i, finish.stop())); });
  }
  const Limits limits = {.memory = &memory, .stop = finish.stop()};
  if (job.counts()) {
    finish.Cross(CountOnWorkers(campaign, limits));
  } else if (!placement.here.empty()) {
    // Only the search can find the fewest moves.
    finish.Cross(SearchOnWorkers(campaign, placement, limits), /*final_if_failed=*/job.shortest);
  }
  shares.clear();
  ledger.Publish();
  return finish.TakeResult();
}

}  // namespace ice
