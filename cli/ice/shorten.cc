#include "cli/ice/shorten.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/ice/wording.h"
#include "common/base/output.h"
#include "common/board/rules.h"
#include "common/checkpoint/stop_signals.h"
#include "common/program/progress_line.h"
#include "common/program/report.h"
#include "common/solver/shorten/shortener.h"

namespace ice {
namespace {

std::string DescribeBounds(MoveBounds bounds) {
  return absl::StrCat(CountOf(bounds.best, "move"), "; the lower bound is ",
                      WithCommas(bounds.least));
}

}  // namespace

Moves ShortenAnswer(const Puzzle& puzzle, Moves moves, const JobFlags& flags, absl::Time deadline) {
  const StopSignals signals;
  ProgressLine progress(flags.progress);
  MemoryBudget memory(flags.limits.MemoryLimit());
  const auto show = [&](MoveBounds bounds) { progress.Update(DescribeBounds(bounds)); };
  Shortener shortener(puzzle, {.seed = flags.seed.value_or(0), .on_progress = show}, memory);
  absl::Status status = shortener.Offer(moves);
  if (status.ok()) status = shortener.Run(flags.limits.Threads(), deadline, signals.token());
  Moves best = shortener.Best();
  const absl::Status replay = Replay(puzzle, best);
  status.Update(replay);
  if (!status.ok()) Tell(kProgram, absl::StrCat("warning: ", status.message()));
  if (!replay.ok()) return moves;
  ProgressLine::Erase();
  if (flags.stats) {
    PrintToStderr(absl::StrCat("shortened from ", WithCommas(moves.size()), " to ",
                               DescribeBounds(shortener.bounds()), "\n"));
  }
  return best;
}

}  // namespace ice
