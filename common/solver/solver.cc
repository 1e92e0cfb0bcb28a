#include "common/solver/solver.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/board/rules.h"
#include "common/solver/portfolio.h"
#include "common/solver/split_puzzle.h"
#include "common/solver/stats_recorder.h"

namespace ice {
namespace {

// Small puzzles first get this much effort on the calling thread, about what it costs to look at
// the machine and start threads.
constexpr Effort kWarmUpEffort = 400;
constexpr int64_t kMaxWarmUpArea = 4096;

Verdict Decide(const Puzzle& puzzle, const SolveOptions& options, Limits limits,
               StatsRecorder& recorder) {
  // A search that uses the disk is too dear to start twice.
  const bool warm_up = puzzle.start.area() <= kMaxWarmUpArea &&
                       options.storage.spill_folder.empty() && options.storage.snapshots == nullptr;
  if (!warm_up && options.widen) limits.threads = options.widen();
  SplitPuzzle parts(puzzle, options, limits, recorder);
  size_t open = parts.OpenParts().size();
  if (open > 0) {
    Portfolio portfolio(parts, options, limits, recorder);
    if (!warm_up || portfolio.WarmUp(kWarmUpEffort)) {
      if (warm_up && options.widen) limits.threads = options.widen();
      portfolio.Run(limits.threads);
    }
  }
  // A part that lacked memory beside the others may fit now that some of them are solved.
  while (std::exchange(open, parts.OpenParts().size()) > parts.OpenParts().size() &&
         limits.Check().ok() && parts.ForgiveFullMemory()) {
    Portfolio(parts, options, limits, recorder).Run(limits.threads);
  }
  return parts.Join();
}

}  // namespace

Outcome Solve(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits) {
  StatsRecorder recorder(options);
  Verdict verdict = Decide(puzzle, options, limits, recorder);
  if (const auto* solved = std::get_if<Solved>(&verdict); solved != nullptr && options.replay) {
    if (const absl::Status replay = Replay(puzzle, solved->moves); !replay.ok()) {
      verdict = GaveUp{absl::InternalError(
          absl::StrCat("an engine's answer failed its replay: ", replay.message()))};
    }
  }
  return {std::move(verdict), recorder.stats()};
}

}  // namespace ice
