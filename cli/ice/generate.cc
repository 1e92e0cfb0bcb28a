#include <algorithm>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/ice/commands.h"
#include "cli/ice/wording.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/board/pbm.h"
#include "common/board/random_puzzle.h"
#include "common/command_line/time_limit.h"

namespace ice {
namespace {

struct Walk {
  Puzzle puzzle;
  int64_t moves = 0;
};

// On a small board the bits often get stuck at once or come back, and another try is cheap.
int64_t TriesFor(const Board& board) {
  return std::clamp<int64_t>((int64_t{1} << 22) / board.area(), 1, 100);
}

absl::StatusOr<Walk> WalkByRecipe(const Request& request, uint64_t seed) {
  const TimeLimitBackstop backstop(kProgram, request.limits.time_limit);
  const Recipe& recipe = request.recipe;
  Random random(seed);
  Walk walk;
  auto& [start, end] = walk.puzzle;
  if (recipe.from_path) {
    ICE_ASSIGN_OR_RETURN(start, ReadPbm(*recipe.from_path));
  }
  for (int64_t tries = 1;; ++tries) {
    if (recipe.size) {
      start = ScatterBits(recipe.size->width, recipe.size->height, *recipe.bits, random);
    }
    end = start;
    walk.moves = WalkRandomly(end, *recipe.moves, random);
    if (start != end || *recipe.moves == 0 || tries == TriesFor(start)) return walk;
  }
}

}  // namespace

absl::StatusOr<Answer> RunGenerate(const Request& request) {
  const uint64_t seed = request.seed ? *request.seed : std::random_device()();
  ICE_ASSIGN_OR_RETURN(const Walk walk, WalkByRecipe(request, seed));
  // The user's own board keeps its comments and its format.
  const std::optional<std::string>& from = request.recipe.from_path;
  if (request.start_path == "-" || !from || !AreOneFile(request.start_path, *from)) {
    ICE_RETURN_IF_ERROR(WritePbm(walk.puzzle.start, request.start_path));
  }
  ICE_RETURN_IF_ERROR(WritePbm(walk.puzzle.end, request.end_path));
  Answer answer;
  if (request.stats) {
    answer.remarks = absl::StrCat("seed ", seed, ", ", CountOf(walk.moves, "move"), "\n");
  }
  if (walk.moves == 0 && request.recipe.moves > 0) {
    absl::StrAppend(&answer.remarks, kProgram, ": no bit can move, so END equals START\n");
  }
  return answer;
}

}  // namespace ice
