#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/job/check_verdict.h"
#include "common/proof/find/trim.h"
#include "common/solver/engines/search_engine.h"
#include "common/solver/solver.h"
#include "coordinator/run_job.h"
#include "coordinator/search/cluster_search.h"

namespace ice {
namespace {

// The search's part of the time beside the other engines. It is the only one that ends on every
// puzzle, but with many bits it is a planner that answers.
constexpr double kDutyWithFewBits = 0.5;
constexpr double kDutyWithManyBits = 0.03;

// Where each engine of a job runs.
struct EnginePlaces {
  EngineSet here;  // The search, which drives the workers, and the windows if they can prune it.
  EngineSet on_workers;
};

absl::StatusOr<EnginePlaces> PlaceEngines(const SolveRequest& request) {
  ICE_ASSIGN_OR_RETURN(EngineSet engines, ParseEngines(request.engines));
  if (request.shortest) engines = ForFewestMoves(std::move(engines));
  const bool prunable = (request.shortest || IsSmall(request.puzzle)) &&
                        std::ranges::any_of(engines, &EngineSpec::exhaustive);
  EnginePlaces places;
  for (EngineSpec& engine : engines) {
    const bool here = engine.exhaustive || (engine.concludes == Concludes::kImpossible && prunable);
    (here ? places.here : places.on_workers).push_back(std::move(engine));
  }
  return places;
}

// The solver brings the cheap facts, the independent parts and their pruning.
Verdict DriveSearch(const SolveRequest& request, const EnginePlaces& places,
                    const JobContext& context, const std::stop_token& stop) {
  std::atomic<int> searches = 0;
  const auto create_search = [&](const SearchSpec& spec, const Limits& limits) {
    ClusterSearchOptions options = {.number = searches++};
    if (!places.on_workers.empty()) {
      options.duty = IsSmall(spec.puzzle) ? kDutyWithFewBits : kDutyWithManyBits;
    } else if (request.workers_only) {
      options.effort_alone = 0;
    }
    return CreateClusterSearch(spec, limits, context, options);
  };
  SolveOptions options = {
      .engines = places.here,
      .shortest = request.shortest,
      .seed = request.seed,
      .list_positions = request.list_positions,
      .on_progress =
          [&](const auto& engines) { context.reporter.Record({}, {.engines = engines}); },
  };
  std::ranges::find_if(options.engines, &EngineSpec::exhaustive)->make =
      [&](const EngineContext& engine) {
        return std::make_unique<SearchEngine>(engine, create_search);
      };
  // A thread each, since the search's mostly waits for the workers.
  const int threads = std::ssize(options.engines);
  Outcome outcome = Solve(request.puzzle, options,
                          {.threads = threads, .memory = context.limits.memory, .stop = stop});
  options.on_progress(outcome.stats);
  if (auto* impossible = std::get_if<Impossible>(&outcome.verdict)) {
    impossible->why = Trim(request.puzzle, std::move(impossible->why));
  }
  return std::move(outcome.verdict);
}

// Each share tries what no other does, so a lost worker's moves to another worker.
Verdict RunShare(SolveRequest request, const EngineSet& engines, int share,
                 const JobContext& context, const std::stop_token& stop) {
  request.engines = NamesOf(engines);
  request.share = {share, static_cast<int>(context.first_members.size())};
  request.seed = Scramble(request.seed + 1);  // The client may be trying its own seed itself.
  const JobRequest job = std::move(request);
  // The first share has the engines without a seed, so it goes where the most memory is.
  std::vector<Member> members = context.first_members;
  std::ranges::sort(members, std::greater(),
                    [](const Member& member) { return member.info.memory_limit; });
  Member member = members[share];
  const EventSink record = [&](const JobEvent& event) {
    const auto* stats = std::get_if<JobStats>(&event);
    if (stats == nullptr) return absl::OkStatus();
    JobStats own = {.engines = stats->engines};
    for (const EngineStats& engine : own.engines) {
      own.workers.push_back({.address = member.endpoint.ToString(), .effort = engine.effort});
    }
    context.reporter.Record({JobReporter::Source::kShare, share}, std::move(own));
    return absl::OkStatus();
  };
  while (true) {
    Verdict result = context.calls.RunEngines(member, job, record, stop);
    absl::Status status = StatusOf(result);
    status.Update(CheckVerdict(std::get<SolveRequest>(job), result, *context.limits.memory));
    if (status.ok()) return result;
    if (stop.stop_requested()) return absl::CancelledError("cancelled");
    if (absl::IsResourceExhausted(status)) return ExhaustedOn(member, status.message());
    context.team.NoteFailure(member, status);
    ICE_ASSIGN_OR_RETURN(members, context.team.CallRoll(stop));
    member = members[share % members.size()];
  }
}

int CountShares(const EngineSet& engines, int workers) {
  if (engines.empty()) return 0;
  const auto unseeded = std::ranges::count(engines, Copies::kOne, &EngineSpec::copies);
  return unseeded == std::ssize(engines) ? 1 : workers;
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

// Keeps the first answer and stops the others, or else the most telling reason. Thread-safe.
class FirstAnswer {
 public:
  explicit FirstAnswer(const std::stop_token& stop) : stop_(stop) {}

  std::stop_token stop() const { return stop_.token(); }

  void Offer(Verdict result, bool final_if_failed = false) {
    const std::scoped_lock lock(mutex_);
    if (final_) return;
    const auto* gave_up = std::get_if<GaveUp>(&result);
    final_ = gave_up == nullptr || final_if_failed;
    if (final_ || gave_up->reason >= std::get<GaveUp>(result_).reason) result_ = std::move(result);
    if (final_) stop_.Request();
  }

  Verdict Take() { return std::move(result_); }

 private:
  ChildStop stop_;
  std::mutex mutex_;
  bool final_ = false;
  Verdict result_ = absl::CancelledError("cancelled");
};

}  // namespace

Verdict RunOnWorkers(const SolveRequest& request, const JobContext& context) {
  ICE_ASSIGN_OR_RETURN(const EnginePlaces places, PlaceEngines(request));
  FirstAnswer answer(context.limits.stop);
  ThreadGroup shares;
  for (int i = 0; i < CountShares(places.on_workers, std::ssize(context.first_members)); ++i) {
    const absl::Status started = shares.Start(
        [&, i] { answer.Offer(RunShare(request, places.on_workers, i, context, answer.stop())); });
    if (!started.ok()) answer.Offer(started);
  }
  if (!places.here.empty()) {
    // Only the search can find the fewest moves.
    answer.Offer(DriveSearch(request, places, context, answer.stop()),
                 /*final_if_failed=*/request.shortest);
  }
  shares.Join();
  context.reporter.Publish();
  Verdict result = answer.Take();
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
