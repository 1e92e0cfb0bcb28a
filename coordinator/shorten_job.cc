// Shortens a solution in rounds. Each round cuts it into stretches, which are small puzzles with a
// solution, and gives one to each worker. Workers that are left over try a stretch with other
// seeds.

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/board/rules.h"
#include "common/plan/shorten/move_bound.h"
#include "common/plan/shorten/patch_cutter.h"
#include "coordinator/run_job.h"

namespace ice {
namespace {

// Rounds double in length. Long ones cool slowly, but the client hears of a gain only at their end.
constexpr absl::Duration kFirstShorteningRound = absl::Milliseconds(100);
constexpr absl::Duration kLongestShorteningRound = absl::Seconds(4);

// Cutting a solution into shorter stretches than this loses more at their ends than it gains.
constexpr int64_t kFewestMovesOfAStretch = 600;

struct Stretch {
  Puzzle puzzle;
  Moves moves;
};

// Member i is to work on stretch i modulo their number, and stretches are as long as their threads.
std::vector<Stretch> CutForWorkers(const Puzzle& puzzle, const Moves& moves,
                                   std::span<const Member> members, Random& random) {
  const int64_t count =
      std::clamp<int64_t>(std::ssize(moves) / kFewestMovesOfAStretch, 1, std::ssize(members));
  if (count == 1) return {{puzzle, moves}};
  Slides slides = SlidesOf(puzzle.start, moves).value();
  OrderByPlace(puzzle.start, count, random, slides);
  std::vector<int64_t> threads(count);
  for (size_t i = 0; i < members.size(); ++i) threads[i % count] += members[i].info.threads;
  int64_t threads_left = CountThreads(members);
  std::vector<Stretch> stretches;
  Board position = puzzle.start;
  std::span<const Slide> rest = slides;
  for (const int64_t own : threads) {
    Stretch& stretch = stretches.emplace_back(Stretch{{position, {}}, {}});
    for (const Slide slide : rest.first(rest.size() * own / threads_left)) {
      position.Clear(slide.from);
      position.Set(slide.to);
      stretch.moves.push_back(slide.move());
    }
    stretch.puzzle.end = position;
    rest = rest.subspan(stretch.moves.size());
    threads_left -= own;
  }
  return stretches;
}

class ClusterShortener {
 public:
  ClusterShortener(const ShortenRequest& request, const JobContext& context)
      : puzzle_(request.puzzle),
        context_(context),
        random_(Scramble(request.seed + 1)),  // The client uses the seed itself.
        moves_(request.moves),
        least_(MatchingBound(puzzle_)) {}

  Verdict Run(absl::Time deadline) {
    for (absl::Duration round = kFirstShorteningRound; least_ < std::ssize(moves_);
         round = std::min(2 * round, kLongestShorteningRound)) {
      const absl::Duration left = deadline - Now();
      if (left < kFirstShorteningRound / 5) break;
      const size_t before = moves_.size();
      ICE_ASSIGN_OR_RETURN(const auto members, context_.team.Assemble(context_.limits.stop));
      RunRound(members, left < 2 * round ? left : round);
      ICE_RETURN_IF_ERROR(context_.limits.Check());
      if (moves_.size() < before) ICE_RETURN_IF_ERROR(context_.reporter.Send(Shortened{moves_}));
    }
    RecordStats();
    context_.reporter.Publish();
    return Solved{std::move(moves_)};
  }

 private:
  // A worker that fails costs only its own gains of this round.
  void RunRound(std::span<const Member> members, absl::Duration time) {
    std::vector<Stretch> stretches = CutForWorkers(puzzle_, moves_, members, random_);
    const std::vector<Stretch> given = stretches;
    ThreadGroup calls;
    for (size_t i = 0; i < members.size(); ++i) {
      calls.StartOrRun([&, i, seed = random_.Next()] {
        const auto& [puzzle, moves] = given[i % given.size()];
        // One exact search is enough, and only the whole puzzle's bound means anything.
        const bool searches = i == 0 && given.size() == 1;
        absl::StatusOr<Moves> shorter = Ask(members[i], {puzzle, moves, time, seed, searches});
        const std::scoped_lock lock(mutex_);
        Moves& best = stretches[i % given.size()].moves;
        if (shorter.ok() && shorter->size() <= best.size()) best = *std::move(shorter);
      });
    }
    calls.Join();
    moves_.clear();
    for (const Stretch& stretch : stretches) {
      moves_.insert(moves_.end(), stretch.moves.begin(), stretch.moves.end());
    }
  }

  absl::StatusOr<Moves> Ask(const Member& member, const ShortenRequest& request) {
    Effort counted = 0;
    const EventSink record = [&](const JobEvent& event) {
      const auto* stats = std::get_if<JobStats>(&event);
      if (stats == nullptr || stats->engines.empty()) return absl::OkStatus();
      const EngineStats& own = stats->engines.front();
      const std::scoped_lock lock(mutex_);
      efforts_[member.endpoint.ToString()] += own.effort - std::exchange(counted, own.effort);
      if (request.searches) least_ = std::max(least_, own.least_moves);
      RecordStats();
      return absl::OkStatus();
    };
    Verdict verdict =
        context_.calls.RunEngines(member, request, record, nullptr, context_.limits.stop);
    auto* solved = std::get_if<Solved>(&verdict);
    absl::Status status = solved ? Replay(request.puzzle, solved->moves) : StatusOf(verdict);
    if (solved == nullptr) status.Update(absl::InternalError("it gave no moves"));
    if (status.ok()) return std::move(solved->moves);
    if (!context_.limits.stop.stop_requested()) context_.team.NoteFailure(member, status);
    return status;
  }

  // Needs the mutex while a round is on.
  void RecordStats() {
    JobStats stats = {.engines = {{.engine = "shorten",
                                   .detail = absl::StrCat(moves_.size(), " moves"),
                                   .least_moves = least_}}};
    for (const auto& [address, effort] : efforts_) {
      stats.engines.front().effort += effort;
      stats.workers.push_back({.address = address, .effort = effort});
    }
    context_.reporter.Record({}, std::move(stats));
  }

  const Puzzle& puzzle_;
  const JobContext& context_;
  Random random_;
  Moves moves_;

  std::mutex mutex_;
  int64_t least_;
  std::map<std::string, Effort> efforts_;  // By worker.
};

}  // namespace

Verdict RunOnWorkers(const ShortenRequest& request, const JobContext& context) {
  const absl::Time deadline = Now() + request.time;
  ICE_RETURN_IF_ERROR(Replay(request.puzzle, request.moves));
  return ClusterShortener(request, context).Run(deadline);
}

}  // namespace ice
