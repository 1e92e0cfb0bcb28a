#include "cli/ice/commands.h"

#include <optional>
#include <variant>

#include "absl/strings/str_cat.h"
#include "cli/ice/job.h"
#include "cli/ice/picture_file.h"
#include "cli/ice/wording.h"
#include "common/base/status_macros.h"
#include "common/board/move_list.h"
#include "common/board/pbm.h"
#include "common/board/rules.h"

namespace ice {
namespace {

absl::StatusOr<Puzzle> ReadRequestedPuzzle(const Request& request, Job& job) {
  return ReadPuzzle(request.start_path, request.end_path, job.input_memory());
}

std::string ExplainIfAsked(const Request& request, const Verdict& verdict) {
  return request.explain ? Explain(std::get<Impossible>(verdict).why) : "";
}

Answer Wrong(absl::string_view why) {
  return {.remarks = absl::StrCat(kProgram, ": ", why, "\n"), .status = ExitStatus::kWrongMoves};
}

}  // namespace

absl::StatusOr<Answer> RunSolve(const Request& request) {
  std::optional<Job> job(std::in_place, request);
  ICE_ASSIGN_OR_RETURN(const Puzzle puzzle, ReadRequestedPuzzle(request, *job));
  ICE_RETURN_IF_ERROR(CheckPicture(request, puzzle));
  const Verdict verdict = job->Decide(puzzle);
  job.reset();  // Its time limit must not cut the picture short.
  if (const auto* gave_up = std::get_if<GaveUp>(&verdict)) return gave_up->why;
  const auto* solved = std::get_if<Solved>(&verdict);
  Answer answer = solved != nullptr ? Answer{FormatMoves(solved->moves)}
                                    : Answer{"IMPOSSIBLE\n", ExplainIfAsked(request, verdict)};
  if (!request.svg_path) return answer;
  // The answer may have taken hours, so it is printed even if its picture is lost.
  if (const absl::Status saved = SavePicture(*request.svg_path, puzzle, verdict); !saved.ok()) {
    absl::StrAppend(&answer.remarks, kProgram, ": ", saved.message(), "\n");
    answer.status = ExitStatusFor(saved);
  }
  return answer;
}

absl::StatusOr<Answer> RunVerify(const Request& request) {
  Job job(request);
  ICE_ASSIGN_OR_RETURN(const Puzzle puzzle, ReadRequestedPuzzle(request, job));
  ICE_ASSIGN_OR_RETURN(const MoveList list, ReadMoveList(request.moves_path, job.input_memory()));
  if (!list.claims_impossible) {
    const absl::Status replay = Replay(puzzle, list.moves);
    if (!replay.ok()) return Wrong(replay.message());
    return Answer{absl::StrCat("OK: solved in ", CountOf(std::ssize(list.moves), "move"), "\n")};
  }
  const Verdict verdict = job.Decide(puzzle);
  if (const auto* gave_up = std::get_if<GaveUp>(&verdict)) return gave_up->why;
  if (const auto* solved = std::get_if<Solved>(&verdict)) {
    return Wrong(absl::StrCat("IMPOSSIBLE is wrong: the puzzle can be solved in ",
                              CountOf(std::ssize(solved->moves), "move")));
  }
  return Answer{"OK: the puzzle is impossible\n", ExplainIfAsked(request, verdict)};
}

absl::StatusOr<Answer> RunExplore(const Request& request) {
  Job job(request);
  ICE_ASSIGN_OR_RETURN(const Board start, ReadPbm(request.start_path, job.input_memory()));
  ICE_ASSIGN_OR_RETURN(const int64_t count, job.CountPositions(start));
  return Answer{absl::StrCat(count, "\n")};
}

}  // namespace ice
