// ResourceExhausted says that memory ran out, which a higher limit would cure. These mark the other
// case: work that is beyond a method, however much memory it has.

#pragma once

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/string_view.h"

namespace ice {

inline constexpr absl::string_view kTooBigMark = "ice/too-big";

inline absl::Status TooBigError(absl::string_view message) {
  absl::Status status = absl::ResourceExhaustedError(message);
  status.SetPayload(kTooBigMark, absl::Cord());
  return status;
}

inline bool IsTooBig(const absl::Status& status) {
  return status.GetPayload(kTooBigMark).has_value();
}

}  // namespace ice
