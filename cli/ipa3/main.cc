// ipa3: the four stages of Super Blokus, and counts and lists of other polyominoes.

#include <csignal>
#include <new>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "cli/ipa3/enumerate.h"
#include "cli/ipa3/options.h"
#include "cli/ipa3/verify.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/polyomino/piece/compositions.h"
#include "common/polyomino/piece/piece_file.h"
#include "common/program/report.h"
#include "common/program/start.h"

namespace ice::polyomino {
namespace {

void ExplainLine(uint64_t line, absl::string_view reason) {
  PrintToStderr(absl::StrCat("line ", line, ": ", reason, "\n"));
}

// The assignment forbids a line end after the answers of stages 2 and 3.
absl::Status RunVerb(const Options& options) {
  switch (options.verb) {
    case Verb::kPartition:
      return PrintCompositions(options.total, Print);
    case Verb::kValidate: {
      Input input(options.file);
      ICE_ASSIGN_OR_RETURN(const Validity validity,
                           Validate(input, options.explain ? ExplainLine : nullptr));
      return Print(absl::StrCat(validity.valid, " ", validity.invalid));
    }
    case Verb::kDistinct: {
      Input input(options.file);
      ICE_ASSIGN_OR_RETURN(const uint64_t distinct,
                           CountDistinct(input, options.explain ? ExplainLine : nullptr));
      return Print(absl::StrCat(distinct));
    }
    default:
      return Enumerate(options);
  }
}

int Run(const Options& options) {
  if (options.verb != Verb::kVerify) return Report(kProgram, RunVerb(options));
  const GradeReport report = VerifyLists(options);
  if (const absl::Status printed = Print(report.output); !printed.ok()) {
    return Report(kProgram, printed);
  }
  PrintToStderr(report.remarks);
  return static_cast<int>(report.status);
}

}  // namespace
}  // namespace ice::polyomino

int main(int argc, char** argv) {
  using ice::polyomino::kProgram;
  ice::StartProgram(kProgram);
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the program quietly, whoever started it.
  ice::polyomino::Options options;
  if (const std::optional<int> status = ParseOptions(argc, argv, options)) return *status;
  try {
    return ice::polyomino::Run(options);
  } catch (const std::bad_alloc&) {
    return ice::Report(kProgram, absl::ResourceExhaustedError("out of memory"));
  } catch (const std::system_error& error) {
    return ice::Report(kProgram, absl::ResourceExhaustedError(
                                     absl::StrCat("cannot start a thread: ", error.what())));
  }
}
