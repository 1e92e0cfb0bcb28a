#include "common/base/exit_status.h"

namespace ice {

ExitStatus ExitStatusFor(const absl::Status& status) {
  using enum absl::StatusCode;
  switch (status.code()) {
    case kOk:
      return ExitStatus::kAnswered;
    case kInvalidArgument:
    case kNotFound:
    case kOutOfRange:
      return ExitStatus::kBadInput;
    case kDeadlineExceeded:
    case kResourceExhausted:
    case kCancelled:
      return ExitStatus::kGaveUp;
    case kUnavailable:
    case kUnauthenticated:
    case kFailedPrecondition:
      return ExitStatus::kNoCluster;
    default:
      return ExitStatus::kFailed;
  }
}

}  // namespace ice
