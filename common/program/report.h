#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace ice {

// Writes "program: message" as a line of standard error.
void Tell(absl::string_view program, absl::string_view message);

// Tells the user about an error, if `status` is one, and returns the exit status for main().
int Report(absl::string_view program, const absl::Status& status);

// From now on an exception that no thread catches ends the process with a message and an exit
// status, not a crash. The system throws one when it refuses memory or a thread, as under `ulimit`.
// `program` must last as long as the process.
void ReportUncaughtExceptions(absl::string_view program);

}  // namespace ice
