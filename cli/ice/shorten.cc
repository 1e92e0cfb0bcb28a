#include "cli/ice/shorten.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "cli/client/client.h"
#include "cli/ice/wording.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/board/rules.h"
#include "common/checkpoint/stop_signals.h"
#include "common/program/progress_line.h"
#include "common/program/report.h"
#include "common/solver/shorten/shortener.h"
#include "common/solver/solver.h"

namespace ice {
namespace {

// The workers end this much sooner than this machine, so that their last result arrives in time.
constexpr absl::Duration kTimeForTheWayBack = absl::Milliseconds(200);

// An answer this many times its lower bound has most likely been constructed, in a roundabout way
// that exchanges cannot undo. The planners are slower, but their answer would be far shorter. They
// get this much of the time to find one.
constexpr int64_t kRoundaboutRatio = 3;
constexpr int64_t kFewestRoundaboutMoves = 1000;
constexpr double kShareForReplanning = 0.7;
constexpr absl::Duration kLongestReplanning = absl::Minutes(5);
constexpr absl::string_view kReplanningEngines = "anneal,route";

std::string DescribeBounds(const ShortenProgress& bounds) {
  return absl::StrCat(CountOf(bounds.best, "move"), "; the lower bound is ",
                      WithCommas(bounds.least));
}

// This machine and the workers shorten side by side, and it takes up what they gain.
class ShorteningRun {
 public:
  ShorteningRun(const Puzzle& puzzle, const JobFlags& flags, absl::Time deadline)
      : puzzle_(puzzle),
        flags_(flags),
        deadline_(deadline),
        progress_(flags.progress),
        memory_(flags.limits.MemoryLimit()),
        shortener_(
            puzzle,
            {.seed = flags.seed.value_or(0),
             .on_progress =
                 [this](const ShortenProgress& now) { progress_.Update(DescribeBounds(now)); }},
            memory_) {}

  absl::Status Run(const Moves& moves) {
    ICE_RETURN_IF_ERROR(shortener_.Offer(moves));
    if (shortener_.progress().least == shortener_.progress().best) return absl::OkStatus();
    const auto make_request = [this] {
      const absl::Duration left = deadline_ - Now();
      return ShortenRequest{puzzle_, shortener_.Best(),
                            std::max(left - kTimeForTheWayBack, left / 2), flags_.seed.value_or(0)};
    };
    absl::Status here;
    const auto shorten_here = [&](const std::stop_token& /*workers_are_done*/,
                                  absl::FunctionRef<void(int)> not_easy) {
      not_easy(flags_.limits.Threads());
      here = ShortenHere(flags_.limits.Threads());
      return Verdict(Solved{});
    };
    const Verdict verdict = RunJob(flags_.cluster,
                                   {.make_request = make_request,
                                    .sink = std::bind_front(&ShorteningRun::Take, this),
                                    .deadline = deadline_},
                                   shorten_here);
    const bool ended = signals_.token().stop_requested() || Now() >= deadline_;
    return here.ok() && !ended ? StatusOf(verdict) : here;
  }

  Moves Best() const { return shortener_.Best(); }

  std::string Stats(size_t first_length) const {
    ShortenProgress bounds = shortener_.progress();
    bounds.least = std::clamp(LeastMovesOf(cluster_stats_.engines), bounds.least, bounds.best);
    return absl::StrCat(TabulateWorkers(cluster_stats_), "shortened from ",
                        WithCommas(first_length), " to ", DescribeBounds(bounds), "\n");
  }

 private:
  absl::Status ShortenHere(int threads) {
    const ShortenProgress first = shortener_.progress();
    if (first.best > std::max(kFewestRoundaboutMoves, kRoundaboutRatio * first.least)) {
      // Half of the threads go on exchanging, so that there is a gain whenever the user stops.
      ChildStop replanned(signals_.token());
      ThreadGroup exchanges;
      if (threads > 1) {
        exchanges.StartHelper(
            [&] { shortener_.Run(threads / 2, deadline_, replanned.token()).IgnoreError(); });
      }
      Replan(threads - threads / 2);
      replanned.Request();
    }
    return shortener_.Run(threads, deadline_, signals_.token());
  }

  void Replan(int threads) {
    const absl::Duration time =
        std::min(kShareForReplanning * (deadline_ - Now()), kLongestReplanning);
    const SolveOptions options = {.engines = ParseEngines(kReplanningEngines).value(),
                                  .seed = flags_.seed.value_or(0) + 1};
    const Verdict verdict =
        Solve(puzzle_, options, {threads, Now() + time, &memory_, signals_.token()}).verdict;
    if (const auto* solved = std::get_if<Solved>(&verdict))
      shortener_.Offer(solved->moves).IgnoreError();
  }

  // Statistics come several times a second, so an error here ends the workers' job promptly.
  absl::Status Take(const JobEvent& event) {
    if (const auto* warning = std::get_if<Warning>(&event)) {
      Tell(kProgram, "warning: " + warning->text);
    } else if (const auto* shortened = std::get_if<Shortened>(&event)) {
      ICE_RETURN_IF_ERROR(shortener_.Offer(shortened->moves));
    } else if (const auto* stats = std::get_if<JobStats>(&event)) {
      cluster_stats_ = *stats;
      if (flags_.cluster.require_cluster) progress_.Update(DescribeBounds(shortener_.progress()));
    }
    return Limits{.stop = signals_.token()}.Check();
  }

  const Puzzle& puzzle_;
  const JobFlags& flags_;
  const absl::Time deadline_;
  const StopSignals signals_;
  ProgressLine progress_;
  MemoryBudget memory_;
  Shortener shortener_;
  JobStats cluster_stats_;
};

}  // namespace

Moves ShortenAnswer(const Puzzle& puzzle, const Moves& moves, const JobFlags& flags,
                    absl::Time deadline) {
  ShorteningRun run(puzzle, flags, deadline);
  absl::Status status = run.Run(moves);
  Moves best = run.Best();
  if (const absl::Status replay = Replay(puzzle, best); !replay.ok()) {
    status = replay;
    best = moves;
  }
  if (!status.ok()) Tell(kProgram, absl::StrCat("warning: ", status.message()));
  ProgressLine::Erase();
  if (flags.stats) PrintToStderr(run.Stats(moves.size()));
  return best;
}

}  // namespace ice
