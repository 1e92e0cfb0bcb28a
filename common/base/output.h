#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace ice {

// Writes all of `text` to a file descriptor, unbuffered. A failure, such as a full disk, is a
// DataLoss error that names `name` and the cause.
absl::Status WriteAll(int descriptor, absl::string_view text, absl::string_view name);

// WriteAll() to standard output.
absl::Status Print(absl::string_view text);

// Writes to standard error. A failure there has nowhere to be reported.
void PrintToStderr(absl::string_view text);

}  // namespace ice
