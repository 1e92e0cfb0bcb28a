#pragma once

#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace ice {

// One end of the socket between a command and ice-remote, which carries strings of any size. The
// kernel's buffer is the only one, so a slow receiver holds the sender back.
//
// Any thread may send, and one at a time may receive. A call fails with Unavailable when the other
// end has hung up, and with DeadlineExceeded when it has not stirred for a timeout. Time during
// which this process is suspended does not count.
class FrameSocket {
 public:
  explicit FrameSocket(int descriptor) : descriptor_(descriptor) {}  // Takes ownership.
  FrameSocket(const FrameSocket&) = delete;
  FrameSocket& operator=(const FrameSocket&) = delete;
  ~FrameSocket();

  // Zero is no timeout.
  void SetTimeouts(absl::Duration receive, absl::Duration send = {}) const;

  absl::Status Send(absl::string_view frame);
  absl::StatusOr<std::string> Receive();

  // Fails every call on both ends, those that are waiting too.
  void HangUp() const;

 private:
  const int descriptor_;
  std::mutex sending_;
};

}  // namespace ice
