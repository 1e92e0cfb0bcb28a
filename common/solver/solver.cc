#include "common/solver/solver.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/board/rules.h"
#include "common/plan/anneal/anneal_settings.h"
#include "common/plan/shorten.h"
#include "common/prove/invariants.h"
#include "common/prove/line.h"
#include "common/prove/parts.h"
#include "common/solver/portfolio.h"
#include "common/solver/scoreboard.h"

namespace ice {
namespace {

constexpr std::string_view kFactsEngine = "facts";

// Small puzzles first get this much effort on the calling thread, about what it costs to look at
// the machine and start threads. What it does not decide starts afresh.
constexpr Effort kWarmUpEffort = 400;
constexpr int64_t kMaxWarmUpArea = 4096;

// The parts, and the boards made while finding them, replaying and shortening.
constexpr size_t kWorkingCopiesOfABoard = 6;

template <typename Alternative>
const Alternative* GetIf(const Case& subject) {
  return subject.verdict ? std::get_if<Alternative>(&*subject.verdict) : nullptr;
}

bool NeedsWork(std::span<const Case> cases) {
  return std::ranges::none_of(cases, GetIf<Impossible>) &&
         std::ranges::any_of(cases, [](const Case& subject) { return !subject.verdict; });
}

Verdict DecideLine(const Puzzle& line, const MemoryBudget& memory) {
  auto result = SolveLine(line, memory);
  if (!result.ok()) return GaveUp{result.status()};
  if (auto* moves = std::get_if<Moves>(&*result)) return Solved{std::move(*moves)};
  return Impossible{std::get<Refutation>(*std::move(result))};
}

// Decides the single lines at once, unless the caller asked for an engine by name.
std::vector<Case> OpenCases(std::span<const Part> parts, const SolveOptions& options,
                            const Limits& limits, Scoreboard& scoreboard) {
  using enum EngineChoice;
  const bool by_name =
      options.engine != kAuto && options.engine != kAllButSearch && options.engine != kPrunedSearch;
  std::vector<Case> cases;
  for (const Part& part : parts) {
    std::optional<Verdict> verdict;
    if (!by_name && IsLine(part.puzzle)) {
      Engine::Turn turn = {.verdict = DecideLine(part.puzzle, *limits.memory)};
      scoreboard.Record(kFactsEngine, turn, "a single line");
      verdict = std::move(turn.verdict);
    }
    cases.push_back({&part.puzzle, std::move(verdict)});
  }
  return cases;
}

void WarmUp(std::span<Case> cases, SolveOptions options, Limits limits, Scoreboard& scoreboard) {
  limits.threads = 1;
  options.seed = ~options.seed;  // The full run should not repeat this one.
  options.share.count = std::max<int>(options.share.count, kAnnealStyles.size());  // One annealer.
  Portfolio(cases, options, limits, scoreboard).Run(kWarmUpEffort);
  for (Case& subject : cases) {
    if (GetIf<GaveUp>(subject) != nullptr) subject.verdict.reset();  // The limits may yet widen.
  }
}

Verdict JoinVerdicts(std::span<const Part> parts, std::span<Case> cases,
                     const SolveOptions& options, const Limits& limits) {
  for (size_t i = 0; i < parts.size(); ++i) {
    if (const auto* impossible = GetIf<Impossible>(cases[i])) {
      return Impossible{parts[i].OnWholeBoard(impossible->why)};
    }
  }
  Moves moves;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (const auto* gave_up = GetIf<GaveUp>(cases[i])) return *gave_up;
    if (!cases[i].verdict) return GaveUp{limits.WhyStopped()};
    Moves own = std::get<Solved>(*std::move(cases[i].verdict)).moves;
    // A line's direct solution is the shortest, and may have millions of moves.
    if (!options.shortest && !IsLine(parts[i].puzzle))
      own = Shorten(parts[i].puzzle, std::move(own));
    own = parts[i].OnWholeBoard(std::move(own));
    moves.insert(moves.end(), own.begin(), own.end());
  }
  return Solved{std::move(moves)};
}

Verdict Decide(const Puzzle& puzzle, const SolveOptions& options, Limits limits,
               Scoreboard& scoreboard) {
  if (puzzle.start == puzzle.end) return Solved{};
  const bool small = puzzle.start.area() <= kMaxWarmUpArea;
  if (!small && options.widen_limits) options.widen_limits(limits);
  MemoryClaim boards(*limits.memory);
  if (!boards.Grow(kWorkingCopiesOfABoard * puzzle.start.bytes())) {
    return GaveUp{absl::ResourceExhaustedError("the boards do not fit within the memory limit")};
  }

  if (std::optional<Refutation> refutation = RefuteCheaply(puzzle)) {
    Verdict verdict = Impossible{*std::move(refutation)};
    scoreboard.Record(kFactsEngine, {.verdict = verdict}, "an invariant");
    return verdict;
  }
  const std::vector<Part> parts = SplitIntoParts(puzzle);
  std::vector<Case> cases = OpenCases(parts, options, limits, scoreboard);

  if (small && NeedsWork(cases)) {
    WarmUp(cases, options, limits, scoreboard);
    if (NeedsWork(cases) && options.widen_limits) options.widen_limits(limits);
  }
  if (NeedsWork(cases)) Portfolio(cases, options, limits, scoreboard).Run();
  return JoinVerdicts(parts, cases, options, limits);
}

}  // namespace

Outcome Solve(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits) {
  Scoreboard scoreboard(options);
  Verdict verdict = Decide(puzzle, options, limits, scoreboard);
  if (const auto* solved = std::get_if<Solved>(&verdict)) {
    if (const absl::Status replay = Replay(puzzle, solved->moves); !replay.ok()) {
      verdict = GaveUp{absl::InternalError(
          absl::StrCat("an engine's answer failed its replay: ", replay.message()))};
    }
  }
  return {std::move(verdict), scoreboard.stats()};
}

}  // namespace ice
