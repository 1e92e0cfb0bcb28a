// ice-check: whether a certificate proves a puzzle impossible.

#include <optional>
#include <string>
#include <variant>

#include "absl/strings/str_cat.h"
#include "common/base/exit_status.h"
#include "common/base/input.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"
#include "common/program/command_line.h"
#include "common/program/limit_flags.h"
#include "common/program/report.h"
#include "common/program/start.h"
#include "common/program/time_limit.h"
#include "common/proof/check/check.h"

namespace ice {
namespace {

constexpr absl::string_view kProgram = "ice-check";

constexpr const char* kFooter =
    "'ice START END --proof FILE' writes such a certificate. This program redoes each of\n"
    "its steps from the rules, and contains no part of the solver. One of the files may\n"
    "be - for standard input.\n"
    "\n"
    "Exit status:\n"
    "  0  FILE proves the puzzle impossible\n"
    "  1  It does not: it is false, damaged, cut short or missing\n"
    "  2  Bad usage, or a board cannot be read\n"
    "  3  Gave up at the time limit or the memory limit\n"
    "  5  The output could not be written";

struct Options {
  std::string start_path;
  std::string end_path;
  std::string certificate_path;
  LimitFlags limits;
};

std::optional<int> ParseOptions(int argc, char** argv, Options& options) {
  CommandLine line(std::string(kProgram), "Check a certificate that a puzzle is IMPOSSIBLE.");
  Command root = line.root();
  root.AddArgument("START", "The board to begin with", StoreText(options.start_path));
  root.AddArgument("END", "The board to reach", StoreText(options.end_path));
  root.AddArgument("FILE", "The certificate", StoreText(options.certificate_path));
  options.limits.AddTimeLimit(root);
  options.limits.AddMemoryLimit(root);
  root.SetFooter(kFooter);
  if (const std::optional<int> status = line.Parse(argc, argv)) return status;
  if (options.certificate_path == "-" && (options.start_path == "-" || options.end_path == "-")) {
    return line.RefuseUsage("standard input cannot hold both a board and the certificate");
  }
  return std::nullopt;
}

// Nothing when the certificate is a proof.
absl::StatusOr<std::optional<std::string>> FindFlaw(const Options& options) {
  const TimeLimitBackstop time_limit(kProgram, options.limits.time_limit);
  MemoryBudget memory(options.limits.MemoryLimit());
  MemoryClaim files(memory);
  ICE_ASSIGN_OR_RETURN(const Puzzle puzzle,
                       ReadPuzzle(options.start_path, options.end_path, &files));
  const absl::StatusOr<std::string> certificate = ReadCertificate(options.certificate_path, files);
  if (absl::IsResourceExhausted(certificate.status())) return certificate.status();
  if (!certificate.ok()) return std::string(certificate.status().message());
  ICE_ASSIGN_OR_RETURN(const Judgement judgement, CheckCertificate(puzzle, *certificate, memory));
  if (const auto* rejected = std::get_if<Rejected>(&judgement)) {
    return absl::StrCat(Input::NameOf(options.certificate_path), ": line ", rejected->line, ": ",
                        rejected->why);
  }
  return std::nullopt;
}

int Run(const Options& options) {
  const absl::StatusOr<std::optional<std::string>> flaw = FindFlaw(options);
  if (!flaw.ok()) return Report(kProgram, flaw.status());
  if (!*flaw) return Report(kProgram, Print("OK: the puzzle is impossible\n"));
  Tell(kProgram, **flaw);
  return static_cast<int>(ExitStatus::kWrongAnswer);
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) {
  ice::StartProgram(ice::kProgram);
  ice::Options options;
  if (const std::optional<int> status = ParseOptions(argc, argv, options)) return *status;
  return ice::Run(options);
}
