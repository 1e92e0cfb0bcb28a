#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "cli/ice/graded_answer.h"
#include "cli/ice/job.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/proof.h"
#include "cli/ice/subcommand.h"
#include "cli/ice/wording.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"
#include "common/board/move_list.h"
#include "common/program/time_limit.h"
#include "common/proof/find/trim.h"

namespace ice {
namespace {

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
    if (std::ranges::count(answer_paths_, "-") > 0 && (start_path_ == "-" || end_path_ == "-")) {
      return absl::InvalidArgumentError(
          "a board and the moves cannot both come from standard input");
    }
    ICE_RETURN_IF_ERROR(CheckOnePipedAnswer(answer_paths_));
    return flags_.Check();
  }

  absl::StatusOr<Answer> Run() override {
    std::vector<GradedAnswer> answers(answer_paths_.size());
    for (size_t i = 0; i < answers.size(); ++i) answers[i].grade.file = answer_paths_[i];
    Job job(flags_);
    ReportIfTimeRunsOut(answers);
    ICE_ASSIGN_OR_RETURN(const Puzzle puzzle,
                         ReadPuzzle(start_path_, end_path_, job.input_memory()));
    const Spelling spelling = strict_ ? Spelling::kStrict : Spelling::kLenient;
    for (GradedAnswer& answer : answers) {
      answer = GradeMoves(puzzle, answer.grade.file, spelling, job.memory());
    }
    // A right list of moves settles the claims without any solving.
    const auto solution = std::ranges::find_if(answers, &GradedAnswer::IsSolution);
    if (solution != answers.end()) RefuteClaims(answers, *solution->moves);
    const bool unsettled = std::ranges::any_of(answers, &GradedAnswer::IsOpenClaim);
    const std::string remarks = unsettled ? SettleClaims(job, puzzle, answers) : "";

    GradeReport report = ReportOn(answers);
    return Answer{.output = std::move(report.output),
                  .remarks = remarks + report.remarks,
                  .status = report.status};
  }

 private:
  GradeReport ReportOn(const std::vector<GradedAnswer>& answers) const {
    std::vector<Grade> grades(answers.size());
    std::ranges::transform(answers, grades.begin(), WithDetails);
    return ReportGrades(kProgram, grades, json_);
  }

  // Neither reading nor the checker watches the clock, so the time limit may end the process in
  // them. Every answer is to have its grade even then.
  void ReportIfTimeRunsOut(std::vector<GradedAnswer> answers) const {
    for (GradedAnswer& answer : answers) {
      if (answer.grade.reason.empty()) answer.grade.reason = kNotCheckedInTime;
    }
    TimeLimitBackstop::SetLastOutput(ReportOn(answers).output);
  }

  // Returns the remarks for standard error.
  std::string SettleClaims(Job& job, const Puzzle& puzzle,
                           std::vector<GradedAnswer>& answers) const {
    ReportIfTimeRunsOut(answers);
    const Verdict verdict = job.DecideWithProof(puzzle);
    if (const auto* solved = std::get_if<Solved>(&verdict)) {
      RefuteClaims(answers, std::ssize(solved->moves));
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
    for (GradedAnswer& answer : answers) {
      if (!answer.IsOpenClaim()) continue;
      if (confirmation.ok()) {
        answer.grade.MarkRight(*confirmation);
      } else {
        answer.grade.MarkUnchecked(confirmation.status());
      }
    }
    return remarks;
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
