#include "cli/ice/graded_answer.h"

#include <utility>

#include "cli/ice/wording.h"
#include "common/board/rules.h"

namespace ice {

GradedAnswer GradeMoves(const Puzzle& puzzle, const std::string& path, Spelling spelling,
                        MemoryBudget& memory) {
  GradedAnswer answer = {.grade = {.file = path}};
  Input input(path);
  absl::StatusOr<PlayedList> list = PlayMoveList(puzzle.start, input, spelling, memory);
  if (!list.ok()) {
    answer.grade.MarkUnchecked(list.status());
    return answer;
  }
  answer.claims_impossible = list->claims_impossible;
  absl::Status replay = list->legality;
  if (!list->claims_impossible) {
    answer.moves = list->moves;
    replay.Update(CheckArrival(std::move(list->position), puzzle.end));
  }
  if (!replay.ok()) {
    answer.grade.MarkWrong(std::string(replay.message()));
  } else if (answer.moves) {
    answer.grade.MarkRight("solved in " + CountOf(*answer.moves, "move"));
  }
  return answer;
}

void RefuteClaims(std::vector<GradedAnswer>& answers, int64_t moves) {
  const std::string reason =
      "IMPOSSIBLE is wrong: the puzzle can be solved in " + CountOf(moves, "move");
  for (GradedAnswer& answer : answers) {
    if (answer.IsOpenClaim()) answer.grade.MarkWrong(reason);
  }
}

Grade WithDetails(GradedAnswer answer) {
  answer.grade.details = {{"moves", answer.moves ? GradeDetail(*answer.moves) : GradeDetail()},
                          {"claims_impossible", answer.claims_impossible}};
  return std::move(answer.grade);
}

}  // namespace ice
