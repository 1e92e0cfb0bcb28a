#include <algorithm>
#include <atomic>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/proof/find/trim.h"
#include "common/solver/engines/search_engine.h"
#include "common/solver/portfolio.h"
#include "coordinator/part_tasks.h"
#include "coordinator/run_job.h"
#include "coordinator/search/cluster_search.h"
#include "coordinator/search/prover_leash.h"

namespace ice {
namespace {

// The search's part of the time beside the other engines. It is the only one that ends on every
// puzzle, but with many bits it is a planner that answers.
constexpr double kDutyWithFewBits = 0.5;
constexpr double kDutyWithManyBits = 0.03;

// The part of a core that the coordinator spends on proofs for the parts that workers are solving.
// Most proofs come early, so each part first gets a sprint without rest.
constexpr double kScoutsDuty = 0.05;
constexpr Effort kScoutsSprint = 10'000;

// Whether the windows can prune the search of a part, for which they must run beside it.
bool IsPrunable(const Puzzle& part, const SolveOptions& options) {
  return std::ranges::any_of(options.engines, &EngineSpec::exhaustive) &&
         (options.shortest || IsSmall(part));
}

// The coordinator keeps the search, which drives the workers, and the windows that prune it.
EngineSet EnginesOnWorkers(const Puzzle& part, const SolveOptions& options) {
  EngineSet engines = options.shortest ? ForFewestMoves(options.engines) : options.engines;
  std::erase_if(engines, [prunable = IsPrunable(part, options)](const EngineSpec& engine) {
    return engine.exhaustive || (engine.concludes == Concludes::kImpossible && prunable);
  });
  return engines;
}

// For a prover that scouts a part which may be waiting for a worker. One impossible part decides
// the puzzle, so it must not wait behind parts that never end. A scout rests most of the time, and
// gives up once the workers have.
RuledEngine::Rule ForScout(const std::stop_token& stop, const std::stop_token& tasks_ended) {
  return [=, spent = Effort{0}, rest = absl::ZeroDuration()](auto take_turn) mutable {
    if (!SleepFor(rest, ChildStop(stop, tasks_ended).token())) return Engine::Turn{0, GaveUp()};
    const absl::Duration began = Uptime();
    Engine::Turn turn = take_turn();
    spent += turn.spent;
    if (spent > kScoutsSprint) rest = (Uptime() - began) * (1 / kScoutsDuty - 1);
    return turn;
  };
}

// The rows of `options.engines` that run in the coordinator, changed to work there. The arguments
// must outlive them.
EngineSet EnginesHere(const SolveRequest& request, const SolveOptions& options,
                      const SplitPuzzle& parts, const JobContext& context,
                      const Flag& tasks_ended) {
  const auto create_search = [&, searches = std::make_shared<std::atomic<int>>()](
                                 const SearchSpec& spec, const Limits& limits) {
    ClusterSearchOptions search = {.number = (*searches)++};
    if (!EnginesOnWorkers(spec.puzzle, options).empty()) {
      const bool small = IsSmall(spec.puzzle);
      search.duty = small ? kDutyWithFewBits : kDutyWithManyBits;
      search.needs_place = !small;
    } else if (request.workers_only) {
      search.effort_alone = 0;
    }
    return CreateClusterSearch(spec, limits, context, search);
  };
  const std::vector<size_t> open = parts.OpenParts();
  const bool proves =
      open.size() > 1 || (!open.empty() && IsPrunable(parts.part(open[0]), options));
  const auto leash = std::make_shared<ProverLeash>();
  EngineSet here;
  for (EngineSpec engine : options.engines) {
    if (engine.exhaustive) {
      engine.make = [create_search, leash](const EngineContext& part) {
        return std::make_unique<RuledEngine>(std::make_unique<SearchEngine>(part, create_search),
                                             leash->ForSearch(part.blackboard));
      };
    } else if (engine.concludes == Concludes::kImpossible && proves) {
      engine.make = [&, leash, pace = engine.small_pace,
                     make = engine.make](const EngineContext& part) -> std::unique_ptr<Engine> {
        if (!IsPrunable(part.puzzle(), options)) {
          return std::make_unique<RuledEngine>(make(part),
                                               ForScout(part.limits.stop, tasks_ended.token()));
        }
        if (!options.shortest) return make(part);
        // Only the search can find the fewest moves, so the windows merely assist it.
        return std::make_unique<RuledEngine>(make(part), leash->ForProver(part.blackboard, pace));
      };
    } else {
      continue;
    }
    here.push_back(std::move(engine));
  }
  return here;
}

// Without them the verdict still holds, and the client may find its proof by itself.
absl::Status SendPositions(const Verdict& result, JobReporter& reporter) {
  const auto* impossible = std::get_if<Impossible>(&result);
  const auto* dry = impossible ? std::get_if<SearchRanDry>(&impossible->why.witness) : nullptr;
  if (dry == nullptr) return absl::OkStatus();
  if (!dry->positions.ok()) {
    return reporter.Send(Warning{std::string(dry->positions.status().message())});
  }
  if (*dry->positions == nullptr) return absl::OkStatus();
  const PositionList& list = **dry->positions;
  if (list.count() == 0) return reporter.Send(PositionBlock{});
  return list.ForEachBlock([&](const PositionBlock& block) { return reporter.Send(block); });
}

}  // namespace

Verdict RunOnWorkers(const SolveRequest& request, const JobContext& context) {
  ICE_ASSIGN_OR_RETURN(EngineSet engines, ParseEngines(request.engines));
  const SolveOptions options = {
      .engines = std::move(engines),
      .shortest = request.shortest,
      .seed = request.seed,
      .list_positions = request.list_positions,
      .storage = {.snapshots = context.snapshots},
      .on_progress = [&](const auto& stats) { context.reporter.Record({}, {.engines = stats}); }};
  ChildStop stop(context.limits.stop);
  const Limits limits = {.memory = context.limits.memory, .stop = stop.token()};
  StatsRecorder recorder(options);
  SplitPuzzle parts(request.puzzle, options, limits, recorder);

  const Flag tasks_ended;
  SolveOptions here = options;
  here.engines = EnginesHere(request, options, parts, context, tasks_ended);
  absl::Status dealt;
  ThreadGroup dealer;
  ICE_RETURN_IF_ERROR(dealer.Start([&] {
    const auto engines_for = [&](const Puzzle& part) { return EnginesOnWorkers(part, options); };
    dealt = RunPartTasks(request, parts, engines_for, context);
    if (!dealt.ok()) stop.Request();
    tasks_ended.Raise();
  }));
  // A thread each, since the search's mostly waits for the workers.
  if (!here.engines.empty()) Portfolio(parts, here, limits, recorder).Run(std::ssize(here.engines));
  dealer.Join();

  options.on_progress(recorder.stats());
  context.reporter.Publish();
  Verdict result = parts.Join();
  if (!StatusOf(result).ok()) ICE_RETURN_IF_ERROR(dealt);
  // The client will check the proof.
  if (auto* impossible = std::get_if<Impossible>(&result)) {
    impossible->why = Trim(request.puzzle, std::move(impossible->why));
  }
  ICE_RETURN_IF_ERROR(SendPositions(result, context.reporter));
  return result;
}

Verdict RunOnWorkers(const ExploreRequest& request, const JobContext& context) {
  ClusterSearchOptions options;
  if (request.workers_only) options.effort_alone = 0;
  const SearchSpec spec = {.goal = SearchGoal::kCount, .puzzle = {request.start, Board()}};
  ICE_ASSIGN_OR_RETURN(const std::unique_ptr<Search> search,
                       CreateClusterSearch(spec, context.limits, context, options));
  while (true) {
    const absl::StatusOr<SearchResult> result = search->Advance(0);
    const auto* dry = result.ok() ? std::get_if<RanDry>(&*result) : nullptr;
    const EngineStats stats = {.engine = "search",
                               .effort = search->stats().effort,
                               .detail = absl::StrCat(search->stats().positions(), " positions"),
                               .answered = dry != nullptr};
    context.reporter.Record({}, {.engines = {stats}});
    if (result.ok() && dry == nullptr) continue;
    context.reporter.Publish();
    ICE_RETURN_IF_ERROR(result.status());
    return Explored{dry->positions, search->stats().by_depth};
  }
}

}  // namespace ice
