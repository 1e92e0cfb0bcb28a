#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "common/base/output.h"
#include "common/program/nearest_word.h"
#include "common/program/report.h"
#include "common/program/start.h"

namespace ice {
namespace {

struct SubcommandSpec {
  const char* name;
  const char* summary;
  std::unique_ptr<Subcommand> (*make)();
};

constexpr auto kSubcommands = std::to_array<SubcommandSpec>({
    {"solve", "Print moves from START to END; the word may be left out", MakeSolve},
    {"verify", "Check an answer, or grade many", MakeVerify},
    {"generate", "Write a puzzle: solvable, hardest or impossible", MakeGenerate},
    {"show", "Print boards, or make one of a picture", MakeShow},
    {"explore", "Count the positions that a board can reach", MakeExplore},
    {"status", "List the workers, or why they are unusable", MakeStatus},
    {"jobs", "List the jobs that the workers are running", MakeJobs},
    {"cancel", "End a job that the workers are running", MakeCancel},
});

constexpr const char* kFooter =
    "A board is a PBM or PNG image, or text art of # and . as 'ice show' prints it; - is\n"
    "standard input. A move is a line \"x y D\": the bit at column x and row y, counted from 0\n"
    "at the top left, slides N, E, S or W until it meets another bit. 'ice help COMMAND'\n"
    "describes a command.\n"
    "\n"
    "Exit status:\n"
    "  0  An answer; IMPOSSIBLE is one too\n"
    "  1  An answer given to verify is wrong\n"
    "  2  Bad usage or bad input\n"
    "  3  No answer within the limits\n"
    "  4  No usable worker, for status, jobs and cancel or under --require-cluster\n"
    "  5  The output could not be written, or an internal error";

int RunAndPrint(Subcommand& subcommand) {
  const absl::StatusOr<Answer> answer = subcommand.Run();
  const absl::Status status = answer.ok() ? Print(answer->output) : answer.status();
  if (!status.ok()) return Report(kProgram, status);
  if (!answer->spent_checkpoint.empty()) {
    if (const absl::Status synced = SyncOutput(); !synced.ok()) return Report(kProgram, synced);
    std::remove(answer->spent_checkpoint.c_str());
  }
  PrintToStderr(answer->remarks);
  return static_cast<int>(answer->status);
}

bool IsJustTwoFiles(std::span<const absl::string_view> words) {
  if (words.size() != 2 || absl::StartsWith(words[0], "-") || absl::StartsWith(words[1], "-")) {
    return false;
  }
  std::vector<std::string> names = {"help"};
  for (const SubcommandSpec& spec : kSubcommands) names.emplace_back(spec.name);
  return NearestWord(words[0], names).empty();
}

int Main(int argc, const char* const* argv) {
  const std::vector<absl::string_view> words(argv + std::min(argc, 1), argv + argc);
  // Setting up the parser would add a fifth to the time of an easy puzzle.
  if (IsJustTwoFiles(words)) {
    const std::unique_ptr<Subcommand> solve = MakeSolveOf(argv[1], argv[2]);
    if (solve->CheckUsage().ok()) return RunAndPrint(*solve);
  }

  CommandLine line(std::string(kProgram),
                   "Print moves that slide the bits of START into END, or IMPOSSIBLE.");
  std::unique_ptr<Subcommand> chosen = MakeSolve();
  chosen->Describe(line.root());
  line.root().SetFooter(kFooter);
  std::vector<std::pair<Command, std::unique_ptr<Subcommand>>> named;
  for (const SubcommandSpec& spec : kSubcommands) {
    const Command command = line.root().AddSubcommand(spec.name, spec.summary);
    if (std::ranges::count(words, spec.name) == 0) continue;
    named.emplace_back(command, spec.make()).second->Describe(command);
  }
  if (const std::optional<int> status = line.Parse(argc, argv)) return *status;
  for (auto& [command, subcommand] : named) {
    if (command.Chosen()) chosen.swap(subcommand);
  }
  const absl::Status usage = chosen->CheckUsage();
  return usage.ok() ? RunAndPrint(*chosen) : line.RefuseUsage(usage.message());
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) {
  ice::StartProgram(ice::kProgram);
  return ice::Main(argc, argv);
}
