#include "common/solver/solver.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/board/rules.h"
#include "common/plan/shorten/shorten.h"
#include "common/proof/find/invariants.h"
#include "common/proof/find/line.h"
#include "common/proof/find/parts.h"
#include "common/solver/portfolio.h"
#include "common/solver/stats_recorder.h"

namespace ice {
namespace {

constexpr absl::string_view kFactsEngine = "facts";

// Small puzzles first get this much effort on the calling thread, about what it costs to look at
// the machine and start threads.
constexpr Effort kWarmUpEffort = 400;
constexpr int64_t kMaxWarmUpArea = 4096;

// The parts, and the boards made while finding them, replaying and shortening.
constexpr size_t kWorkingCopiesOfABoard = 6;

template <typename Alternative>
const Alternative* GetIf(const Subpuzzle& subpuzzle) {
  return subpuzzle.verdict ? std::get_if<Alternative>(&*subpuzzle.verdict) : nullptr;
}

bool NeedsWork(std::span<const Subpuzzle> subpuzzles) {
  return std::ranges::none_of(subpuzzles, GetIf<Impossible>) &&
         std::ranges::any_of(subpuzzles,
                             [](const Subpuzzle& subpuzzle) { return !subpuzzle.verdict; });
}

Verdict DecideLine(const Part& line, MemoryClaim& answers) {
  auto result = SolveLine(line.puzzle, line.origins.size(), answers);
  if (!result.ok()) return GaveUp{result.status()};
  if (auto* moves = std::get_if<Moves>(&*result)) return Solved{std::move(*moves)};
  return Impossible{std::get<Refutation>(*std::move(result))};
}

// Decides the single lines at once, unless the caller wants to see one engine at work.
std::vector<Subpuzzle> ListSubpuzzles(std::span<const Part> parts, const SolveOptions& options,
                                      MemoryClaim& answers, StatsRecorder& recorder) {
  std::vector<Subpuzzle> subpuzzles;
  for (const Part& part : parts) {
    std::optional<Verdict> verdict;
    if (options.engines.size() > 1 && IsLine(part.puzzle)) {
      Engine::Turn turn = {.verdict = DecideLine(part, answers)};
      recorder.Record(kFactsEngine, turn, "a single line");
      verdict = std::move(turn.verdict);
    }
    subpuzzles.push_back({&part.puzzle, std::move(verdict)});
  }
  return subpuzzles;
}

void RunEngines(std::span<Subpuzzle> subpuzzles, const SolveOptions& options, const Limits& limits,
                bool warm_up, StatsRecorder& recorder) {
  Portfolio portfolio(subpuzzles, options, limits, recorder);
  if (warm_up) portfolio.WarmUp(kWarmUpEffort);
  if (!NeedsWork(subpuzzles)) return;
  portfolio.Run(warm_up && options.widen ? options.widen() : limits.threads);
}

Verdict JoinVerdicts(std::span<const Part> parts, std::span<Subpuzzle> subpuzzles,
                     const SolveOptions& options, const Limits& limits) {
  for (size_t i = 0; i < parts.size(); ++i) {
    if (const auto* impossible = GetIf<Impossible>(subpuzzles[i])) {
      return Impossible{parts[i].OnWholeBoard(impossible->why)};
    }
  }
  Moves moves;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (const auto* gave_up = GetIf<GaveUp>(subpuzzles[i])) return *gave_up;
    if (!subpuzzles[i].verdict) return GaveUp{limits.WhyStopped()};
    Moves own = std::get<Solved>(*std::move(subpuzzles[i].verdict)).moves;
    // A line's direct solution is the shortest, and may have millions of moves.
    if (!options.shortest && !IsLine(parts[i].puzzle))
      own = Shorten(parts[i].puzzle, std::move(own));
    own = parts[i].OnWholeBoard(std::move(own));
    moves.insert(moves.end(), own.begin(), own.end());
  }
  return Solved{std::move(moves)};
}

Verdict Decide(const Puzzle& puzzle, SolveOptions options, Limits limits, StatsRecorder& recorder) {
  if (puzzle.start == puzzle.end) return Solved{};
  // A search that uses the disk is too dear to start twice.
  const bool warm_up = puzzle.start.area() <= kMaxWarmUpArea &&
                       options.storage.spill_folder.empty() && options.storage.snapshots == nullptr;
  if (!warm_up && options.widen) limits.threads = options.widen();
  MemoryClaim boards(*limits.memory);
  if (!boards.Grow(kWorkingCopiesOfABoard * puzzle.start.bytes())) {
    return GaveUp{absl::ResourceExhaustedError("the boards do not fit within the memory limit")};
  }

  if (std::optional<Refutation> refutation = RefuteCheaply(puzzle)) {
    Verdict verdict = Impossible{*std::move(refutation)};
    recorder.Record(kFactsEngine, {.verdict = verdict}, "an invariant");
    return verdict;
  }
  const std::vector<Part> parts = SplitIntoParts(puzzle);
  MemoryClaim line_answers(*limits.memory);
  std::vector<Subpuzzle> subpuzzles = ListSubpuzzles(parts, options, line_answers, recorder);

  if (options.shortest) options.engines = ForFewestMoves(std::move(options.engines));
  if (NeedsWork(subpuzzles)) RunEngines(subpuzzles, options, limits, warm_up, recorder);
  return JoinVerdicts(parts, subpuzzles, options, limits);
}

}  // namespace

Outcome Solve(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits) {
  StatsRecorder recorder(options);
  Verdict verdict = Decide(puzzle, options, limits, recorder);
  if (const auto* solved = std::get_if<Solved>(&verdict)) {
    if (const absl::Status replay = Replay(puzzle, solved->moves); !replay.ok()) {
      verdict = GaveUp{absl::InternalError(
          absl::StrCat("an engine's answer failed its replay: ", replay.message()))};
    }
  }
  return {std::move(verdict), recorder.stats()};
}

}  // namespace ice
