#include "cli/ice/fewest_moves.h"

#include <algorithm>
#include <variant>

#include "absl/strings/str_cat.h"
#include "cli/ice/wording.h"
#include "common/plan/shorten/move_bound.h"
#include "common/program/progress_line.h"
#include "common/solver/shorten/shortener.h"
#include "common/solver/solver.h"

namespace ice {
namespace {

// For finding some solution, and again for shortening it.
constexpr absl::Duration kTimeForAnUpperBound = absl::Milliseconds(25);

// On a larger board that time would not be enough even to begin.
constexpr int64_t kMostCellsToBound = int64_t{1} << 20;

}  // namespace

std::string DescribeFewestMoves(const Puzzle& puzzle, int64_t searched_least,
                                const JobFlags& flags) {
  const auto at_least = [&](int64_t least) {
    return "a solution needs at least " + CountOf(std::max(least, searched_least), "move");
  };
  if (puzzle.start.area() > kMostCellsToBound) {
    return at_least((puzzle.start - puzzle.end).CountBits());
  }

  MemoryBudget memory(flags.limits.MemoryLimit());
  SolveOptions planners;
  std::erase_if(planners.engines,
                [](const EngineSpec& engine) { return engine.concludes != Concludes::kSolved; });
  const Verdict verdict =
      Solve(puzzle, planners, {.deadline = Now() + kTimeForAnUpperBound, .memory = &memory})
          .verdict;
  const auto* solved = std::get_if<Solved>(&verdict);
  Shortener shortener(puzzle, {.searches = false}, memory);
  if (solved == nullptr || !shortener.Offer(solved->moves).ok()) {
    return at_least(MatchingBound(puzzle));
  }
  shortener.Run(1, Now() + kTimeForAnUpperBound, {}).IgnoreError();
  const ShortenProgress bounds = shortener.progress();
  return absl::StrCat(at_least(bounds.least), ", and ", WithCommas(bounds.best),
                      " are enough: try --shorten");
}

}  // namespace ice
