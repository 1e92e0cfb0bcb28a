#include <optional>

#include "cli/ice/commands.h"
#include "cli/ice/request.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/command_line/report.h"

namespace ice {
namespace {

absl::StatusOr<Answer> Dispatch(Request& request) {
  ICE_RETURN_IF_ERROR(request.limits.ReadEnvironment());
  ICE_RETURN_IF_ERROR(CheckClusterFlags(request.cluster));
  switch (request.verb) {
    case Verb::kSolve:
      return RunSolve(request);
    case Verb::kVerify:
      return RunVerify(request);
    case Verb::kExplore:
      return RunExplore(request);
    case Verb::kGenerate:
      return RunGenerate(request);
    case Verb::kStatus:
      return RunStatus(request);
  }
  return absl::InternalError("unknown command");
}

int Main(int argc, const char* const* argv) {
  Request request;
  if (const std::optional<int> status = ParseRequest(argc, argv, request)) return *status;
  const absl::StatusOr<Answer> answer = Dispatch(request);
  const absl::Status status = answer.ok() ? Print(answer->output) : answer.status();
  if (!status.ok()) return Report(kProgram, status);
  PrintToStderr(answer->remarks);
  return static_cast<int>(answer->status);
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) {
  ice::ReportUncaughtExceptions(ice::kProgram);
  return ice::Main(argc, argv);
}
