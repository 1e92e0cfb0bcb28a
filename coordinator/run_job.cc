#include "coordinator/run_job.h"

#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/rpc/waiting.h"
#include "common/solver/solver.h"
#include "coordinator/cluster_search.h"
#include "coordinator/engine_farm.h"

namespace ice {
namespace {

// The search's part of the time beside the other engines. It is the only one that ends on every
// puzzle, but with many bits it is the annealer that answers.
constexpr int64_t kFewBits = 40;
constexpr double kDutyWithFewBits = 0.5;
constexpr double kDutyWithManyBits = 0.03;

// The parts of a puzzle take turns, since any may be the impossible one. But each that is on the
// workers takes one of their places for jobs.
constexpr int kMostEpochs = 3;

bool UsesSearch(const ClusterJob& job) {
  return job.counts() || job.engine == EngineChoice::kAuto || job.engine == EngineChoice::kSearch;
}

bool UsesOtherEngines(const ClusterJob& job) {
  return !job.counts() && job.engine != EngineChoice::kSearch;
}

ClusterSearchOptions OptionsFor(const ClusterJob& job, const SearchSpec& spec) {
  ClusterSearchOptions options;
  if (UsesOtherEngines(job) && !job.shortest) {
    options.duty = spec.puzzle.start.CountBits() <= kFewBits ? kDutyWithFewBits : kDutyWithManyBits;
  } else if (job.workers_only) {
    options.effort_alone = 0;
  }
  return options;
}

absl::StatusOr<ClusterAnswer> CountOnWorkers(const Campaign& campaign, const Limits& limits) {
  const SearchSpec spec = {.goal = SearchGoal::kCount, .puzzle = campaign.job.puzzle};
  ICE_ASSIGN_OR_RETURN(const std::unique_ptr<Search> search,
                       CreateClusterSearch(spec, limits, campaign, OptionsFor(campaign.job, spec)));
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
absl::StatusOr<ClusterAnswer> SearchOnWorkers(const Campaign& campaign, const Limits& limits) {
  int searches = 0;  // The solver has one thread.
  const SolveOptions options = {
      .engine =
          UsesOtherEngines(campaign.job) ? EngineChoice::kPrunedSearch : EngineChoice::kSearch,
      .shortest = campaign.job.shortest,
      .seed = campaign.job.seed,
      .on_progress = [&](const auto& engines) { campaign.ledger.RecordOwnEngines(engines); },
      .create_search =
          [&](const SearchSpec& spec, const Limits& search_limits) {
            ClusterSearchOptions search_options = OptionsFor(campaign.job, spec);
            search_options.number = searches++;
            return CreateClusterSearch(spec, search_limits, campaign, search_options);
          },
  };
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
  Ledger ledger(observer);
  Team team(roster, [&ledger](const std::string& warning) { ledger.Warn(warning); });
  ICE_ASSIGN_OR_RETURN(std::vector<Member> members, team.Muster(stop));
  Admission epochs(kMostEpochs, "searches");
  const Campaign campaign = {job, calls, team, ledger, epochs, std::move(members)};
  ledger.Started(campaign.first_members);

  FinishLine finish(stop);
  std::vector<std::jthread> shares;
  for (int i = 0; UsesOtherEngines(job) && i < std::ssize(campaign.first_members); ++i) {
    shares.emplace_back([&, i] { finish.Cross(RunEngineShare(campaign, i, finish.stop())); });
  }
  if (UsesSearch(job)) {
    const Limits limits = {.memory = &memory, .stop = finish.stop()};
    // Only the search can find the fewest moves.
    finish.Cross(
        job.counts() ? CountOnWorkers(campaign, limits) : SearchOnWorkers(campaign, limits),
        /*final_if_failed=*/job.shortest);
  }
  shares.clear();
  ledger.Publish();
  return finish.TakeResult();
}

}  // namespace ice
