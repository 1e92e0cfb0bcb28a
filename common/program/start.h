#pragma once

#include "absl/strings/string_view.h"

namespace ice {

// Call it first in the main() of a command. `program` must last as long as the process.
//
// From then on every way of losing output ends in a message and exit status 5: a file that meets
// `ulimit -f` is a full disk and not a signal, and standard output is closed at exit, which is when
// NFS reports its failures. It also does what process_one.h, standard_streams.h and
// ReportUncaughtExceptions() describe.
void StartProgram(absl::string_view program);

}  // namespace ice
