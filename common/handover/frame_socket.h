#pragma once

#include <cstdint>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice {

// The conversation is kSettings and kJob to ice-remote, and then the others from it, ending with
// kResult or kFailure.
enum class FrameKind : uint8_t {
  kSettings,  // A packed ClusterSettings.
  kJob,       // Packed as the verb defines.
  kStarted,   // Workers have taken the job. The sum of their threads, a packed int.
  kWarning,   // One line, without its end, about workers that are lost or unusable.
  kProgress,  // Packed as the verb defines.
  kOutput,    // Text for standard output.
  kResult,    // Packed as the verb defines.
  kFailure,   // A packed absl::Status.
};

struct Frame {
  FrameKind kind = FrameKind::kFailure;
  std::string payload = {};
};

// One end of the socket between a command and ice-remote. The kernel's buffer is the only one, so
// a slow receiver holds the sender back.
//
// Any thread may send, and one at a time may receive. Every failure is Unavailable.
class FrameSocket {
 public:
  explicit FrameSocket(int descriptor) : descriptor_(descriptor) {}  // Takes ownership.
  FrameSocket(const FrameSocket&) = delete;
  FrameSocket& operator=(const FrameSocket&) = delete;
  ~FrameSocket();

  absl::Status Send(FrameKind kind, absl::string_view payload = {});
  absl::StatusOr<Frame> Receive();

  // Fails every call on both ends, those that are waiting too.
  void HangUp() const;

 private:
  const int descriptor_;
  std::mutex sending_;
};

}  // namespace ice
