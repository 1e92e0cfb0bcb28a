#include "common/program/report.h"

#include <cstdlib>
#include <exception>
#include <new>

#include "absl/strings/str_cat.h"
#include "common/base/exit_status.h"
#include "common/base/output.h"
#include "common/program/progress_line.h"

namespace ice {
namespace {

absl::string_view terminating_program;

// Allocates nothing, because memory may be what ran out.
[[noreturn]] void EndWith(absl::string_view message, ExitStatus status) {
  ProgressLine::Erase();
  for (const absl::string_view text : {terminating_program, {": "}, message, {"\n"}}) {
    PrintToStderr(text);
  }
  std::_Exit(static_cast<int>(status));
}

[[noreturn]] void EndForUncaughtException() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const std::bad_alloc&) {
    EndWith("the system refused more memory; try a lower --memory-limit", ExitStatus::kGaveUp);
  } catch (const std::exception& error) {
    EndWith(error.what(), ExitStatus::kFailed);
  }
  EndWith("internal error", ExitStatus::kFailed);
}

}  // namespace

void Tell(absl::string_view program, absl::string_view message) {
  ProgressLine::Erase();
  PrintToStderr(absl::StrCat(program, ": ", message, "\n"));
}

int Report(absl::string_view program, const absl::Status& status) {
  if (!status.ok()) Tell(program, status.message());
  return static_cast<int>(ExitStatusFor(status));
}

void ReportUncaughtExceptions(absl::string_view program) {
  terminating_program = program;
  std::set_terminate(EndForUncaughtException);
}

}  // namespace ice
