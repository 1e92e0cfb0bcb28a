#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "cli/ice/fewest_moves.h"
#include "cli/ice/job.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/output_paths.h"
#include "cli/ice/proof.h"
#include "cli/ice/shorten.h"
#include "cli/ice/subcommand.h"
#include "cli/ice/wording.h"
#include "cli/picture/picture.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/base/whole_file.h"
#include "common/board/board_file.h"
#include "common/proof/find/trim.h"

namespace ice {
namespace {

// `verdict` is Solved or Impossible.
absl::Status SavePicture(const std::string& path, const Puzzle& puzzle, const Verdict& verdict) {
  const auto* solved = std::get_if<Solved>(&verdict);
  const std::string picture = solved != nullptr
                                  ? DrawSolution(puzzle, solved->moves)
                                  : DrawRefutation(puzzle, std::get<Impossible>(verdict).why);
  return WriteFile({path, [&](int file) { return WriteAll(file, picture, path); }});
}

// The answer may have taken hours, so it is printed even if a file that goes with it is lost. The
// checkpoint then stays, for another try.
void NoteIfLost(const absl::Status& saved, Answer& answer) {
  if (saved.ok()) return;
  absl::StrAppend(&answer.remarks, kProgram, ": ", saved.message(), "\n");
  answer.status = ExitStatusFor(saved);
  answer.spent_checkpoint.clear();
}

class SolveCommand : public Subcommand {
 public:
  SolveCommand(std::string start_path, std::string end_path)
      : start_path_(std::move(start_path)), end_path_(std::move(end_path)) {}

  void Describe(Command command) override {
    command.AddArgument("[START]", "The board to begin with", StoreText(start_path_));
    command.AddArgument("[END]", "The board to reach", StoreText(end_path_));
    command.AddFlag("--shortest", "Find the fewest moves; for small puzzles", flags_.shortest);
    command.AddOption("--shorten", "TIME",
                      "After the first answer, spend this long on a shorter one",
                      StoreParsed(shorten_time_, ParseTime));
    command.AddOption("--svg", "FILE", "Also draw the solution, or why there is none",
                      StoreText(svg_path_));
    command.AddOption("--proof", "FILE", "If it is impossible, also write a proof for ice-check",
                      StoreText(proof_path_));
    flags_.AddStorageOptions(command);
    flags_.AddSolverOptions(command);
  }

  absl::Status CheckUsage() override {
    if (start_path_.empty() || end_path_.empty()) {
      return absl::InvalidArgumentError("expected two boards: ice START END");
    }
    if (shorten_time_ && flags_.shortest) {
      return absl::InvalidArgumentError("--shortest leaves nothing to --shorten; give one of them");
    }
    outputs_.Protect("the board", start_path_);
    outputs_.Protect("the board", end_path_);
    outputs_.ProtectCheckpoint(flags_.checkpoint.folder);
    ICE_RETURN_IF_ERROR(outputs_.AddBesideAnswer("--svg", svg_path_));
    ICE_RETURN_IF_ERROR(outputs_.AddBesideAnswer("--proof", proof_path_));
    return flags_.Check();
  }

  absl::StatusOr<Answer> Run() override {
    const absl::Time time_limit = flags_.limits.DeadlineFromNow();
    std::optional<Job> job(std::in_place, flags_);
    ICE_ASSIGN_OR_RETURN(const Puzzle puzzle,
                         ReadPuzzle(start_path_, end_path_, job->input_memory()));
    ICE_RETURN_IF_ERROR(outputs_.CheckNoneHolds(puzzle));
    if (svg_path_) ICE_RETURN_IF_ERROR(CheckDrawable(puzzle.start, start_path_));
    Verdict verdict = proof_path_ ? job->DecideWithProof(puzzle) : job->Decide(puzzle);
    Answer answer = {.spent_checkpoint = job->checkpoint_path()};
    const int64_t least_moves = job->least_moves();
    job.reset();  // Its time limit must not cut the files short.
    if (absl::Status why = StatusOf(verdict); !why.ok()) {
      if (!flags_.shortest || ExitStatusFor(why) != ExitStatus::kGaveUp) return why;
      const std::string bounds = DescribeFewestMoves(puzzle, least_moves, flags_);
      return absl::Status(why.code(), absl::StrCat(why.message(), "; ", bounds));
    }
    if (auto* solved = std::get_if<Solved>(&verdict)) {
      if (shorten_time_) {
        solved->moves = ShortenAnswer(puzzle, solved->moves, flags_,
                                      std::min(time_limit, Now() + *shorten_time_));
      }
      answer.output = FormatMoves(solved->moves);
      if (svg_path_ && solved->moves.size() > kMostAnimatedMoves) {
        answer.remarks = absl::StrCat(kProgram, ": a browser cannot animate ", solved->moves.size(),
                                      " moves, so the picture skips from position to position\n");
      }
    } else {
      answer.output = "IMPOSSIBLE\n";
      Refutation& why = std::get<Impossible>(verdict).why;
      if (flags_.explain || svg_path_ || proof_path_) why = Trim(puzzle, std::move(why));
      if (flags_.explain) answer.remarks = Explain(why);
      if (proof_path_) NoteIfLost(WriteFile(CertificateFile(why, *proof_path_)), answer);
    }
    if (svg_path_) NoteIfLost(SavePicture(*svg_path_, puzzle, verdict), answer);
    return answer;
  }

 private:
  std::string start_path_;
  std::string end_path_;
  std::optional<std::string> svg_path_;
  std::optional<std::string> proof_path_;
  std::optional<absl::Duration> shorten_time_;
  OutputPaths outputs_;
  JobFlags flags_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeSolve() { return MakeSolveOf("", ""); }

std::unique_ptr<Subcommand> MakeSolveOf(std::string start_path, std::string end_path) {
  return std::make_unique<SolveCommand>(std::move(start_path), std::move(end_path));
}

}  // namespace ice
