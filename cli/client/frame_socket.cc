#include "cli/client/frame_socket.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <utility>

#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr uint64_t kLargestFrame = uint64_t{1} << 31;

absl::Status HungUp() { return absl::UnavailableError("ice-remote ended unexpectedly"); }

// Calls `transfer`, which is send() or recv(), until all `size` bytes are through. Waking from
// suspension interrupts a call that has a timeout, and the next one waits afresh.
absl::Status TransferAll(auto transfer, int descriptor, auto* data, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = transfer(descriptor, data + done, size - done, MSG_NOSIGNAL);
    if (count > 0) {
      done += count;
    } else if (count < 0 && errno == EAGAIN) {
      return absl::DeadlineExceededError("ice-remote has stopped responding");
    } else if (count == 0 || errno != EINTR) {
      return HungUp();
    }
  }
  return absl::OkStatus();
}

}  // namespace

FrameSocket::~FrameSocket() { close(descriptor_); }

void FrameSocket::SetTimeouts(absl::Duration receive, absl::Duration send) const {
  for (const auto& [option, timeout] : {std::pair(SO_RCVTIMEO, receive), {SO_SNDTIMEO, send}}) {
    const timeval value = absl::ToTimeval(timeout);
    setsockopt(descriptor_, SOL_SOCKET, option, &value, sizeof value);
  }
}

absl::Status FrameSocket::Send(absl::string_view frame) {
  const uint64_t size = frame.size();
  const std::scoped_lock lock(sending_);
  ICE_RETURN_IF_ERROR(
      TransferAll(send, descriptor_, reinterpret_cast<const char*>(&size), sizeof size));
  return TransferAll(send, descriptor_, frame.data(), size);
}

absl::StatusOr<std::string> FrameSocket::Receive() {
  uint64_t size = 0;
  ICE_RETURN_IF_ERROR(TransferAll(recv, descriptor_, reinterpret_cast<char*>(&size), sizeof size));
  if (size > kLargestFrame) return HungUp();
  std::string frame(size, '\0');
  ICE_RETURN_IF_ERROR(TransferAll(recv, descriptor_, frame.data(), size));
  return frame;
}

void FrameSocket::HangUp() const { shutdown(descriptor_, SHUT_RDWR); }

}  // namespace ice
