#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "cli/ice/grade.h"
#include "cli/ice/job.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/proof.h"
#include "cli/ice/subcommand.h"
#include "cli/ice/wording.h"
#include "common/base/input.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"
#include "common/board/move_list.h"
#include "common/board/rules.h"
#include "common/proof/find/trim.h"

namespace ice {
namespace {

void MarkRight(Grade& grade, std::string reason) {
  grade.mark = Mark::kOk;
  grade.reason = std::move(reason);
  grade.status = ExitStatus::kAnswered;
}

void MarkWrong(Grade& grade, absl::string_view reason) {
  grade.mark = Mark::kWrong;
  grade.reason = std::string(reason);
  grade.status = ExitStatus::kWrongMoves;
}

void MarkUnchecked(Grade& grade, const absl::Status& why) {
  grade.status = ExitStatusFor(why);
  grade.mark = grade.status == ExitStatus::kBadInput ? Mark::kMalformed : Mark::kUndecided;
  grade.reason = std::string(why.message());
}

// A claim of IMPOSSIBLE comes back undecided.
Grade GradeMoves(const Puzzle& puzzle, const std::string& path, Spelling spelling,
                 MemoryBudget& memory) {
  Grade grade = {.file = path};
  Input input(path);
  absl::StatusOr<PlayedList> list = PlayMoveList(puzzle.start, input, spelling, memory);
  if (!list.ok()) {
    MarkUnchecked(grade, list.status());
    return grade;
  }
  grade.claims_impossible = list->claims_impossible;
  absl::Status replay = list->legality;
  if (!list->claims_impossible) {
    grade.moves = list->moves;
    replay.Update(CheckArrival(std::move(list->position), puzzle.end));
  }
  if (!replay.ok()) {
    MarkWrong(grade, replay.message());
  } else if (grade.moves) {
    MarkRight(grade, "solved in " + CountOf(*grade.moves, "move"));
  }
  return grade;
}

bool IsOpenClaim(const Grade& grade) {
  return grade.claims_impossible && grade.mark == Mark::kUndecided;
}

void RefuteClaims(std::vector<Grade>& grades, int64_t moves) {
  const std::string reason =
      "IMPOSSIBLE is wrong: the puzzle can be solved in " + CountOf(moves, "move");
  for (Grade& grade : grades) {
    if (IsOpenClaim(grade)) MarkWrong(grade, reason);
  }
}

class VerifyCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    command.AddArgument("START", "The board to begin with", StoreText(start_path_));
    command.AddArgument("END", "The board to reach", StoreText(end_path_));
    command.AddArguments("MOVES", "The answers to check (default: standard input)", answer_paths_);
    command.AddFlag("--strict", "Accept only the contest's exact format", strict_);
    command.AddFlag("--json", "Print the grades as JSON", json_);
    command.BeginGroup("To check a claim of IMPOSSIBLE");
    flags_.AddSolverOptions(command);
  }

  absl::Status CheckUsage() override {
    const auto piped_answers = std::ranges::count(answer_paths_, "-");
    if (piped_answers > 0 && (start_path_ == "-" || end_path_ == "-")) {
      return absl::InvalidArgumentError(
          "a board and the moves cannot both come from standard input");
    }
    if (piped_answers > 1) {
      return absl::InvalidArgumentError("only one answer can come from standard input");
    }
    return flags_.Check();
  }

  absl::StatusOr<Answer> Run() override {
    Job job(flags_);
    ICE_ASSIGN_OR_RETURN(const Puzzle puzzle,
                         ReadPuzzle(start_path_, end_path_, job.input_memory()));
    const Spelling spelling = strict_ ? Spelling::kStrict : Spelling::kLenient;
    std::vector<Grade> grades;
    grades.reserve(answer_paths_.size());
    for (const std::string& path : answer_paths_) {
      grades.push_back(GradeMoves(puzzle, path, spelling, job.memory()));
    }
    Answer answer;
    // A right list of moves settles the claims without any solving.
    const auto solution = std::ranges::find(grades, Mark::kOk, &Grade::mark);
    if (solution != grades.end()) RefuteClaims(grades, *solution->moves);
    if (std::ranges::any_of(grades, IsOpenClaim))
      answer.remarks = SettleClaims(job, puzzle, grades);
    WriteReport(std::move(grades), answer);
    return answer;
  }

 private:
  // Returns the remarks for standard error.
  std::string SettleClaims(Job& job, const Puzzle& puzzle, std::vector<Grade>& grades) const {
    const Verdict verdict = job.DecideWithProof(puzzle);
    if (const auto* solved = std::get_if<Solved>(&verdict)) {
      RefuteClaims(grades, std::ssize(solved->moves));
      return "";
    }
    std::string remarks;
    absl::StatusOr<std::string> confirmation;
    if (const auto* impossible = std::get_if<Impossible>(&verdict)) {
      const Refutation why = Trim(puzzle, impossible->why);
      MemoryBudget memory(flags_.limits.MemoryLimit(), &job.memory());
      confirmation = ConfirmImpossible(puzzle, why, memory);
      if (confirmation.ok() && flags_.explain) remarks = Explain(why);
    } else {
      confirmation = std::get<GaveUp>(verdict).why;
    }
    for (Grade& grade : grades) {
      if (!IsOpenClaim(grade)) continue;
      if (confirmation.ok()) {
        MarkRight(grade, *confirmation);
      } else {
        MarkUnchecked(grade, confirmation.status());
      }
    }
    return remarks;
  }

  void WriteReport(std::vector<Grade> grades, Answer& answer) const {
    const Grade& first = grades.front();
    answer.status = grades.size() == 1 ? first.status : StatusOfAll(grades);
    if (json_ || grades.size() > 1) {
      for (Grade& grade : grades) {  // The report names the file already.
        grade.reason =
            std::string(absl::StripPrefix(grade.reason, Input::NameOf(grade.file) + ": "));
      }
      answer.output = json_ ? FormatGradesAsJson(grades) : FormatGrades(grades);
    } else if (first.mark == Mark::kOk) {
      answer.output = absl::StrCat("OK: ", first.reason, "\n");
    } else {
      absl::StrAppend(&answer.remarks, kProgram, ": ", first.reason, "\n");
    }
  }

  std::string start_path_;
  std::string end_path_;
  std::vector<std::string> answer_paths_ = {"-"};
  bool strict_ = false;
  bool json_ = false;
  JobFlags flags_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeVerify() { return std::make_unique<VerifyCommand>(); }

}  // namespace ice
