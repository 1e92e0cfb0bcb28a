#include "cli/ice/recipe.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/generate/near_miss.h"
#include "cli/ice/wording.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"
#include "common/program/progress_line.h"
#include "common/proof/certificate/certificate.h"
#include "common/proof/find/trim.h"
#include "common/search/driver/explore.h"
#include "common/solver/solver.h"

namespace ice {
namespace {

constexpr const char* kStuck = "no bit can move, so END equals START";
constexpr const char* kCannotScatter =
    "no move can lead to that board, so START equals END; a picture scatters only if two of its "
    "bits touch with ice behind one of them, which --margin adds around it";

// Nothing for a walk that did what was asked. A backward walk of the default length is asked only
// to scatter the picture, and may well run out of touching bits when it has done so.
std::string WarningAbout(const Walk& walk, const Recipe& recipe) {
  const bool backward = std::holds_alternative<GivenEnd>(recipe.material);
  const auto& [start, end] = walk.puzzle;
  if (recipe.moves == 0) return "";
  if (walk.moves == 0) return backward ? kCannotScatter : kStuck;
  if (start == end) return "every walk came back to where it began, so START equals END";
  const int64_t wanted = recipe.moves.value_or(MovesToScatter(recipe.material));
  const bool scattered = 2 * (start & end).CountBits() <= end.CountBits();
  if (walk.moves == wanted || (!recipe.moves && scattered)) return "";
  return absl::StrCat(
      "the walk ended early, after ", walk.moves, " of ", CountOf(wanted, "move"),
      backward ? ": no bit could back away any more" : ": no bit could move any more");
}

// The key of a puzzle whose verdict is known already. That took longer than this will, so a time
// limit that has passed meanwhile does not apply.
absl::StatusOr<AnswerKey> FindKey(const Puzzle& puzzle, const SolveOptions& options,
                                  Limits limits) {
  limits.deadline = absl::InfiniteFuture();
  Verdict verdict = Solve(puzzle, options, limits).verdict;
  if (auto* solved = std::get_if<Solved>(&verdict)) return std::move(solved->moves);
  if (auto* impossible = std::get_if<Impossible>(&verdict)) return std::move(impossible->why);
  return std::get<GaveUp>(verdict).why;
}

}  // namespace

absl::StatusOr<Generated> GenerateWalk(const Recipe& recipe, Random& random, const Limits& limits) {
  constexpr size_t kBytesPerMove = 2 * sizeof(Move);  // A vector grows by copying.
  const int64_t moves = recipe.moves.value_or(MovesToScatter(recipe.material));
  if (recipe.with_key && std::cmp_greater(moves, limits.memory->Available() / kBytesPerMove)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("a solution of ", CountOf(moves, "move"), " exceeds the memory limit of ",
                     FormatByteSize(limits.memory->limit()), "; try fewer --moves"));
  }
  Moves solution;
  Walk walk = MakeWalk(recipe.material, moves, random, recipe.with_key ? &solution : nullptr);
  std::string warning = WarningAbout(walk, recipe);
  return Generated{std::move(walk.puzzle), std::move(solution), CountOf(walk.moves, "move") + "\n",
                   std::move(warning)};
}

absl::StatusOr<Generated> GenerateHardest(const Recipe& recipe, Random& random,
                                          const Limits& limits) {
  Board start = MakeWalk(recipe.material, 1, random).puzzle.start;  // One that can move, if any.
  ProgressLine progress(/*requested=*/false);
  const auto show = [&](const SearchStats& stats) { progress.Update(DescribeProgress(stats)); };
  const auto with_limit = [&](const absl::Status& status) {
    if (!absl::IsResourceExhausted(status)) return status;
    return absl::ResourceExhaustedError(absl::StrCat(status.message(), "; the memory limit is ",
                                                     FormatByteSize(limits.memory->limit())));
  };
  absl::StatusOr<Exploration> found = ExploreByDepth(start, limits, show);
  if (!found.ok()) return with_limit(found.status());
  const int64_t distance = std::ssize(found->by_depth) - 1;
  const bool out_of_time = absl::IsDeadlineExceeded(found->stopped);
  const bool limited = out_of_time || absl::IsResourceExhausted(found->stopped);
  if (!limited || distance < 1) ICE_RETURN_IF_ERROR(with_limit(found->stopped));

  Generated made = {
      {std::move(start), std::move(found->farthest)},
      Moves(),
      absl::StrCat("the end is ", CountOf(distance, "move"), " away, the farthest of ",
                   CountOf(found->positions(), "position"), "\n")};
  if (distance == 0) made.warning = kStuck;
  if (limited) {
    made.warning = absl::StrCat("the ", out_of_time ? "time" : "memory",
                                " limit stopped the search, so END is the farthest found, ",
                                CountOf(distance, "move"), " away");
  }
  if (recipe.with_key) {
    absl::StatusOr<AnswerKey> key = FindKey(made.puzzle, {.shortest = true}, limits);
    if (!key.ok()) return with_limit(key.status());
    made.key = *std::move(key);
  }
  return made;
}

absl::StatusOr<Generated> GenerateImpossible(const Recipe& recipe, Random& random,
                                             const Limits& limits) {
  const int64_t moves = recipe.moves.value_or(MovesForNearMiss(recipe.material));
  ICE_ASSIGN_OR_RETURN(NearMiss miss, MakeNearMiss(recipe.material, moves, random, limits));
  std::string stats =
      absl::StrCat("near miss number ", miss.tries, " is impossible\n", Explain(miss.why));
  Generated made = {std::move(miss.puzzle), std::move(miss.why), std::move(stats)};
  if (!recipe.with_key) return made;
  // Most near misses are thrown away, so their searches do not list positions for a certificate.
  if (!CheckCertifiable(std::get<Refutation>(made.key)).ok()) {
    ICE_ASSIGN_OR_RETURN(made.key, FindKey(made.puzzle, {.list_positions = true}, limits));
  }
  auto* const why = std::get_if<Refutation>(&made.key);
  if (why == nullptr) return absl::InternalError("the solver contradicts its own proof");
  *why = Trim(made.puzzle, std::move(*why));
  return made;
}

}  // namespace ice
