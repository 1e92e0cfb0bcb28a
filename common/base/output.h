// Unbuffered output whose every failure is reported. whole_file.h writes files by name.

#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace ice {

// The error for output that is lost: DataLoss, with `name` and the system's words for the cause.
absl::Status CannotWrite(absl::string_view name, int error_number);

// Writes all of `text` to a file descriptor. `name` is for the error, such as a full disk.
absl::Status WriteAll(int descriptor, absl::string_view text, absl::string_view name);

// WriteAll() to standard output.
absl::Status Print(absl::string_view text);

// Waits until what has been printed is on the disk. Call it before removing a checkpoint, which may
// be the only other trace of days of work.
absl::Status SyncOutput();

// Writes to standard error. A failure there has nowhere to be reported.
void PrintToStderr(absl::string_view text);

}  // namespace ice
