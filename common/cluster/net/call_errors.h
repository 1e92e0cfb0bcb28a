// Two kinds of Unavailable whose cause the caller's logic must be able to tell without reading the
// message.

#pragma once

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/string_view.h"

namespace ice {

inline constexpr absl::string_view kCallersShortageMark = "ice/callers-shortage";
inline constexpr absl::string_view kFailedHandshakeMark = "ice/failed-handshake";

inline absl::Status MarkedUnavailable(absl::string_view mark, absl::string_view message) {
  absl::Status status = absl::UnavailableError(message);
  status.SetPayload(mark, absl::Cord());
  return status;
}

// The call failed because its caller lacked something. The peer is not to blame.
inline absl::Status CallersShortage(absl::string_view message) {
  return MarkedUnavailable(kCallersShortageMark, message);
}
inline bool IsCallersShortage(const absl::Status& status) {
  return status.GetPayload(kCallersShortageMark).has_value();
}

// The connection ended before the first call. The message suspects the token or the TLS options,
// but a peer that dies just then looks the same.
inline absl::Status FailedHandshake(absl::string_view message) {
  return MarkedUnavailable(kFailedHandshakeMark, message);
}
inline bool IsFailedHandshake(const absl::Status& status) {
  return status.GetPayload(kFailedHandshakeMark).has_value();
}

}  // namespace ice
