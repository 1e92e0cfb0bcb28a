#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace ice {

// Writes all of `text` to a file descriptor, unbuffered. A failure, such as a full disk, is a
// DataLoss error that names `name` and the cause.
absl::Status WriteAll(int descriptor, absl::string_view text, absl::string_view name);

// Creates or empties a file, and lets `fill` write to its descriptor. Fails as WriteAll() does.
absl::Status WriteFile(const std::string& path, absl::FunctionRef<absl::Status(int)> fill);

// Whether writing to one path would write to the other, however they are spelled or linked.
bool AreOneFile(const std::string& path, const std::string& other_path);

// WriteAll() to standard output.
absl::Status Print(absl::string_view text);

// Writes to standard error. A failure there has nowhere to be reported.
void PrintToStderr(absl::string_view text);

}  // namespace ice
