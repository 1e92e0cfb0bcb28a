#pragma once

#include <string>

#include "cli/client/frame_socket.h"
#include "common/job/wire/job_call.h"

namespace ice {

// A job's call between a command and ice-remote, with one message in each frame. The arguments are
// those of CallEnd.
template <typename Sent, typename Received>
class SocketEnd final : public CallEnd<Sent, Received> {
 public:
  explicit SocketEnd(FrameSocket& socket) : socket_(socket) {}

  bool Write(const Sent& message) override {
    return socket_.Send(message.SerializeAsString()).ok();
  }

  absl::Status Read(Received& message) override {
    const absl::StatusOr<std::string> frame = socket_.Receive();
    if (!frame.ok()) return absl::UnavailableError(frame.status().message());
    if (message.ParseFromString(*frame)) return absl::OkStatus();
    return absl::InternalError("ice-remote is from another build");
  }

 private:
  FrameSocket& socket_;
};

}  // namespace ice
