#include "cli/ice/job.h"

#include <sys/resource.h>

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/ice/wording.h"
#include "common/base/byte_size.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/command_line/report.h"
#include "common/search/driver/search.h"
#include "common/solver/solver.h"

namespace ice {

Job::Job(const JobFlags& flags)
    : flags_(flags),
      backstop_(kProgram, flags.limits.time_limit),
      progress_(flags.progress),
      stated_memory_(flags.limits.memory_limit.value_or(MemoryBudget::kUnlimited)),
      input_memory_(stated_memory_),
      limits_{.threads = flags.limits.threads.value_or(1),
              .deadline = flags.limits.DeadlineFromNow(),
              .memory = &stated_memory_} {}

Verdict Job::Decide(const Puzzle& puzzle) {
  std::vector<EngineStats> stats;
  const auto solve_here = [&](const std::stop_token& stop, absl::FunctionRef<void(int)> not_easy) {
    const SolveOptions options = {
        .engines = flags_.engines,
        .shortest = flags_.shortest,
        .seed = flags_.seed.value_or(0),
        .widen_limits =
            [&](Limits& limits) {
              Widen(limits);
              not_easy(limits.threads);
            },
        .on_progress = [this](const auto& so_far) { ShowProgress(DescribeProgress(so_far)); },
        .on_notice = [](const std::string& notice) { Tell(kProgram, notice); },
    };
    Limits limits = limits_;
    limits.stop = stop;
    Outcome outcome = Solve(puzzle, options, limits);
    stats = std::move(outcome.stats);
    return AnswerOf(std::move(outcome.verdict));
  };
  Verdict verdict = VerdictOf(Race(puzzle.start, puzzle.end, solve_here));
  if (flags_.stats) ReportStats(TabulateStats(stats));
  return verdict;
}

absl::StatusOr<int64_t> Job::CountPositions(const Board& start) {
  std::optional<SearchStats> latest;
  const auto count_here =
      [&](const std::stop_token& stop,
          absl::FunctionRef<void(int)> not_easy) -> absl::StatusOr<ClusterAnswer> {
    Limits limits = limits_;
    limits.stop = stop;
    Widen(limits);
    not_easy(limits.threads);
    ICE_ASSIGN_OR_RETURN(const int64_t count, Explore(start, limits, [&](const SearchStats& stats) {
                           latest = stats;
                           ShowProgress(DescribeProgress(stats));
                         }));
    return Counted{count};
  };
  const absl::StatusOr<ClusterAnswer> answer = Race(start, {}, count_here);
  if (flags_.stats) ReportStats(latest ? TabulateStats(*latest) : "");
  if (!answer.ok()) return answer.status();
  return std::get<Counted>(*answer).positions;
}

absl::StatusOr<ClusterAnswer> Job::Race(const Board& start, const Board& end, LocalRun local) {
  const RaceOptions options = {
      .make_job =
          [&] {
            return ClusterJob{.puzzle = {start, end},
                              .engines = NamesOf(flags_.engines),
                              .shortest = flags_.shortest,
                              .seed = flags_.seed.value_or(0)};
          },
      .deadline = limits_.deadline,
      .warn = [](const std::string& warning) { Tell(kProgram, "warning: " + warning); },
      .on_stats =
          [this](const JobStats& stats) {
            cluster_stats_ = stats;
            ShowProgress("on the workers, " + DescribeProgress(stats.engines));
          },
  };
  return RaceWithCluster(flags_.cluster, options, local);
}

void Job::ShowProgress(const std::string& text) {
  const std::scoped_lock lock(progress_mutex_);
  progress_.Update(text);
}

void Job::Widen(Limits& limits) {
  limits.threads = flags_.limits.Threads();
  if (flags_.limits.memory_limit) return;
  if (!machine_memory_) machine_memory_.emplace(flags_.limits.MemoryLimit());
  limits.memory = &*machine_memory_;
}

void Job::ReportStats(const std::string& local_table) const {
  std::string table = local_table;
  if (!cluster_stats_.engines.empty()) {
    absl::StrAppend(&table, "On the cluster:\n", TabulateStats(cluster_stats_.engines),
                    FormatWorkerStats(cluster_stats_));
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  ProgressLine::Erase();
  PrintToStderr(absl::StrFormat("%s%.3f s, %s of memory at the peak\n", table, elapsed.count(),
                                FormatByteSize(static_cast<size_t>(usage.ru_maxrss) * 1024)));
}

}  // namespace ice
