#include "cli/ice/job.h"

#include <sys/resource.h>

#include <utility>

#include "absl/strings/str_format.h"
#include "cli/common/report.h"
#include "cli/ice/wording.h"
#include "common/base/byte_size.h"
#include "common/base/output.h"
#include "common/search/search.h"
#include "common/solver/solver.h"

namespace ice {

Job::Job(const Request& request)
    : request_(request),
      backstop_(kProgram, request.limits.time_limit),
      progress_(request.progress),
      stated_memory_(request.limits.memory_limit.value_or(MemoryBudget::kUnlimited)),
      input_memory_(stated_memory_),
      limits_{.threads = request.limits.threads.value_or(1),
              .deadline = request.limits.DeadlineFromNow(),
              .memory = &stated_memory_} {}

Verdict Job::Decide(const Puzzle& puzzle) {
  const SolveOptions options = {
      .engine = request_.engine,
      .shortest = request_.shortest,
      .seed = request_.seed.value_or(0),
      .widen_limits = [this](Limits& limits) { Widen(limits); },
      .on_progress = [this](const auto& stats) { progress_.Update(DescribeProgress(stats)); },
      .on_notice = [](const std::string& notice) { Tell(kProgram, notice); },
  };
  Outcome outcome = Solve(puzzle, options, limits_);
  if (request_.stats) ReportStats(TabulateStats(outcome.stats));
  return std::move(outcome.verdict);
}

absl::StatusOr<int64_t> Job::CountPositions(const Board& start) {
  Limits limits = limits_;
  Widen(limits);
  SearchStats latest;
  absl::StatusOr<int64_t> count = Explore(start, limits, [&](const SearchStats& stats) {
    latest = stats;
    progress_.Update(DescribeProgress(stats));
  });
  if (request_.stats) ReportStats(TabulateStats(latest));
  return count;
}

void Job::Widen(Limits& limits) {
  limits.threads = request_.limits.Threads();
  if (request_.limits.memory_limit) return;
  if (!machine_memory_) machine_memory_.emplace(request_.limits.MemoryLimit());
  limits.memory = &*machine_memory_;
}

void Job::ReportStats(const std::string& table) const {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  ProgressLine::Erase();
  PrintToStderr(absl::StrFormat("%s%.3f s, %s of memory at the peak\n", table, elapsed.count(),
                                FormatByteSize(static_cast<size_t>(usage.ru_maxrss) * 1024)));
}

}  // namespace ice
