#include "common/program/start.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "common/base/output.h"
#include "common/base/process_one.h"
#include "common/base/standard_streams.h"
#include "common/program/report.h"

namespace ice {
namespace {

absl::string_view started_program;

void CloseStandardOutput() {
  if (close(STDOUT_FILENO) == 0) return;
  std::_Exit(Report(started_program, CannotWrite("standard output", errno)));
}

}  // namespace

void StartProgram(absl::string_view program) {
  started_program = program;
  ObeySignalsAsProcessOne();
  ReserveStandardStreams();
  ReportUncaughtExceptions(program);
  std::signal(SIGXFSZ, SIG_IGN);
  std::atexit(CloseStandardOutput);
}

}  // namespace ice
