#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace ice {

// Writes "program: message" as a line of standard error.
void Tell(absl::string_view program, absl::string_view message);

// Tells the user about an error, if `status` is one, and returns the exit status for main().
int Report(absl::string_view program, const absl::Status& status);

}  // namespace ice
