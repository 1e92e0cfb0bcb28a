// The commands of `ice`. Each returns what to print, and leaves printing it to main().

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "cli/ice/request.h"
#include "common/base/exit_status.h"

namespace ice {

struct Answer {
  std::string output = {};   // For standard output.
  std::string remarks = {};  // For standard error, after the output.
  ExitStatus status = ExitStatus::kAnswered;
};

absl::StatusOr<Answer> RunSolve(const Request& request);
absl::StatusOr<Answer> RunVerify(const Request& request);
absl::StatusOr<Answer> RunExplore(const Request& request);
absl::StatusOr<Answer> RunGenerate(const Request& request);
absl::StatusOr<Answer> RunStatus(const Request& request);

}  // namespace ice
