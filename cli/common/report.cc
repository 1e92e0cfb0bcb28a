#include "cli/common/report.h"

#include "absl/strings/str_cat.h"
#include "cli/common/progress_line.h"
#include "common/base/exit_status.h"
#include "common/base/output.h"

namespace ice {

void Tell(absl::string_view program, absl::string_view message) {
  ProgressLine::Erase();
  PrintToStderr(absl::StrCat(program, ": ", message, "\n"));
}

int Report(absl::string_view program, const absl::Status& status) {
  if (!status.ok()) Tell(program, status.message());
  return static_cast<int>(ExitStatusFor(status));
}

}  // namespace ice
