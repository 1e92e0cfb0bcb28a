#include "cli/ice/job.h"

#include <sys/resource.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/ice/wording.h"
#include "common/base/byte_size.h"
#include "common/base/output.h"
#include "common/base/spill_file.h"
#include "common/base/status_macros.h"
#include "common/job/check_verdict.h"
#include "common/program/report.h"
#include "common/proof/certificate/certificate.h"
#include "common/search/driver/explore.h"
#include "common/search/store/pages.h"
#include "common/solver/solver.h"

namespace ice {
namespace {

// Below this, a limit was most likely meant in another unit.
constexpr size_t kLeastLikelyMemoryLimit = size_t{64} << 10;

}  // namespace

Job::Job(const JobFlags& flags)
    : flags_(flags),
      backstop_(std::in_place, kProgram, flags.limits.time_limit),
      deadline_(flags.limits.DeadlineFromNow()),
      progress_(flags.progress),
      memory_(flags.limits.memory_limit.value_or(MemoryBudget::kUnlimited)),
      input_memory_(memory_),
      limits_{
          .threads = flags.limits.threads.value_or(1), .deadline = deadline_, .memory = &memory_} {
  if (flags.stats) TimeLimitBackstop::SetLastWords(Stats());
}

Verdict Job::Decide(const Puzzle& puzzle, bool list_positions) {
  ICE_RETURN_IF_ERROR(
      OpenStorage(flags_.shortest ? SearchGoal::kFewestMoves : SearchGoal::kAnyMoves, puzzle));
  const auto check = [this](const JobRequest& request, const Verdict& verdict) {
    return CheckVerdict(std::get<SolveRequest>(request), verdict, memory_);
  };
  const auto make_request = [&] {
    return SolveRequest{.puzzle = puzzle,
                        .engines = NamesOf(flags_.engines),
                        .shortest = flags_.shortest,
                        .seed = flags_.seed.value_or(0),
                        .workers_only = flags_.cluster.require_cluster,
                        .list_positions = list_positions};
  };
  const auto note = [this](const std::vector<EngineStats>& stats) {
    NoteOwnProgress(DescribeProgress(stats), TabulateStats(stats));
  };
  const auto solve_here = [&](const std::stop_token& stop, absl::FunctionRef<void(int)> not_easy) {
    const SolveOptions options = {
        .engines = flags_.engines,
        .shortest = flags_.shortest,
        .seed = flags_.seed.value_or(0),
        .list_positions = list_positions,
        .storage = storage(),
        .widen = [this] { return Widen().threads; },
        .on_not_easy = [&] { not_easy(Widen().threads); },
        .on_progress = note,
        .on_notice = [](const std::string& notice) { Tell(kProgram, notice); },
    };
    Limits limits = limits_;
    limits.stop = stop;
    Outcome outcome = Solve(puzzle, options, limits);
    own_least_moves_ = LeastMovesOf(outcome.stats);
    if (flags_.stats || std::holds_alternative<GaveUp>(outcome.verdict)) {
      const std::scoped_lock lock(mutex_);
      own_progress_ = outcome.stats.empty() ? "" : DescribeProgress(outcome.stats);
      own_stats_ = TabulateStats(outcome.stats);
    }
    return std::move(outcome.verdict);
  };
  // Without a seed to vary, both sides would do the very same work.
  const bool seeded = !flags_.shortest && std::ranges::any_of(flags_.engines, [](const auto& spec) {
    return spec.copies != Copies::kOne;
  });
  const Overlap overlap = seeded ? Overlap::kThroughout : Overlap::kUntilTaken;
  return Run({.make_request = make_request, .check = check, .overlap = overlap}, solve_here);
}

Verdict Job::DecideWithProof(const Puzzle& puzzle) {
  Verdict verdict = Decide(puzzle, /*list_positions=*/true);
  auto* impossible = std::get_if<Impossible>(&verdict);
  if (impossible == nullptr || !LacksProof(impossible->why)) return verdict;
  if (auto* dry = std::get_if<SearchRanDry>(&impossible->why.witness)) dry->positions = received_;
  if (!LacksProof(impossible->why) || flags_.cluster.require_cluster) return verdict;

  Tell(kProgram, "the workers' verdict came without its proof; looking for one here");
  SolveOptions options = {.list_positions = true};
  std::erase_if(options.engines, [](auto& spec) { return spec.concludes == Concludes::kSolved; });
  Verdict own = Solve(puzzle, options, Widen()).verdict;
  return std::move(std::holds_alternative<GaveUp>(own) ? verdict : own);
}

void Job::ReceivePositions(const PositionBlock& block) {
  if (!received_.ok()) return;
  if (*received_ == nullptr) received_ = std::make_shared<PositionList>();
  if (const absl::Status status = (*received_)->Append(block); !status.ok()) received_ = status;
}

absl::StatusOr<Explored> Job::CountPositions(const Board& start) {
  ICE_RETURN_IF_ERROR(OpenStorage(SearchGoal::kCount, {start, Board()}));
  const auto make_request = [&] { return ExploreRequest{start, flags_.cluster.require_cluster}; };
  const auto note = [this](const SearchStats& stats) {
    NoteOwnProgress(DescribeProgress(stats), TabulateStats(stats));
  };
  const auto count_here = [&](const std::stop_token& stop,
                              absl::FunctionRef<void(int)> not_easy) -> Verdict {
    Limits limits = Widen();
    limits.stop = stop;
    not_easy(limits.threads);
    ICE_ASSIGN_OR_RETURN(const Exploration found, ExploreByDepth(start, limits, note, storage()));
    ICE_RETURN_IF_ERROR(found.stopped);
    return Explored{found.positions(), found.by_depth};
  };
  const Verdict result =
      Run({.make_request = make_request, .overlap = Overlap::kUntilTaken}, count_here);
  ICE_RETURN_IF_ERROR(StatusOf(result));
  return std::get<Explored>(result);
}

absl::Status Job::OpenStorage(SearchGoal goal, const Puzzle& puzzle) {
  if (flags_.spill_folder) ICE_RETURN_IF_ERROR(SpillFile::Create(*flags_.spill_folder).status());
  const std::optional<CheckpointSettings> settings = flags_.checkpoint.Settings();
  if (!settings) return absl::OkStatus();
  // RunJob() stops the job at its time limit, and saving may take it past that.
  backstop_.reset();
  limits_.deadline = absl::InfiniteFuture();
  ICE_ASSIGN_OR_RETURN(store_, CheckpointStore::Open(*settings, goal, puzzle));
  return absl::OkStatus();
}

Verdict Job::Run(ClientJob job, LocalRun local) {
  job.sink = [this](const JobEvent& event) {
    NoteEvent(event);
    return absl::OkStatus();
  };
  job.deadline = deadline_;
  if (store_) job.checkpoint = {&store_->checkpoint(), store_.get()};
  Verdict result = RunJob(flags_.cluster, job, [&](const auto&... arguments) -> Verdict {
    Verdict here = local(arguments...);
    if (!GaveUpFor(GaveUp::Reason::kOutOfMemory, here)) return here;
    return ExplainFullMemory(std::get<GaveUp>(here));
  });
  limits_.deadline = deadline_;
  if (flags_.stats) {
    ProgressLine::Erase();
    TimeLimitBackstop::SetLastWords("");
    PrintToStderr(Stats());
  }
  return result;
}

void Job::NoteOwnProgress(std::string phrase, std::string table) {
  const std::scoped_lock lock(mutex_);
  own_progress_ = std::move(phrase);
  own_stats_ = std::move(table);
  progress_.Update(own_progress_);
  if (flags_.stats) TimeLimitBackstop::SetLastWords(Stats());
}

void Job::NoteEvent(const JobEvent& event) {
  if (const auto* warning = std::get_if<Warning>(&event)) {
    Tell(kProgram, "warning: " + warning->text);
  } else if (std::holds_alternative<Started>(event)) {
    received_ = nullptr;
  } else if (const auto* block = std::get_if<PositionBlock>(&event)) {
    ReceivePositions(*block);
  } else if (const auto* stats = std::get_if<JobStats>(&event)) {
    const std::scoped_lock lock(mutex_);
    cluster_stats_ = *stats;
    progress_.Update("on the workers, " + DescribeProgress(stats->engines));
    if (flags_.stats) TimeLimitBackstop::SetLastWords(Stats());
  }
}

const Limits& Job::Widen() {
  if (std::exchange(widened_, true)) return limits_;
  limits_.threads = flags_.limits.Threads();
  if (!flags_.limits.memory_limit) memory_.SetLimit(memory_.used() + flags_.limits.MemoryLimit());
  return limits_;
}

GaveUp Job::ExplainFullMemory(const GaveUp& gave_up) const {
  const size_t limit = widened_ ? memory_.limit() : flags_.limits.MemoryLimit();
  std::string message(gave_up.why.message());
  if (!own_progress_.empty()) absl::StrAppend(&message, " (", own_progress_, ")");
  absl::StrAppend(&message, "; the limit is ", FormatByteSize(limit));
  const bool may_spill = gave_up.why == SearchOutOfMemory() && !flags_.spill_folder;
  const char* others = may_spill ? "--spill, or workers" : "or workers";
  if (!flags_.limits.memory_limit) {
    absl::StrAppend(&message, ", from what this machine grants: try more memory, ", others);
  } else if (limit < kLeastLikelyMemoryLimit) {
    absl::StrAppend(&message, ": --memory-limit counts bytes unless it has a unit, as in 4000M");
  } else {
    absl::StrAppend(&message, ": try a higher --memory-limit, ", others);
  }
  return absl::ResourceExhaustedError(message);
}

std::string Job::Stats() const {
  std::string table = own_stats_;
  if (!cluster_stats_.engines.empty()) {
    absl::StrAppend(&table, "On the cluster:\n", TabulateStats(cluster_stats_.engines),
                    TabulateWorkers(cluster_stats_));
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return absl::StrFormat("%s%.3f s, %s of memory at the peak\n", table, elapsed.count(),
                         FormatByteSize(static_cast<size_t>(usage.ru_maxrss) * 1024));
}

}  // namespace ice
