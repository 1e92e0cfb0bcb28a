#include "common/client/frame_socket.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr uint64_t kLargestFrame = uint64_t{1} << 31;

absl::Status HungUp() { return absl::UnavailableError("ice-remote ended unexpectedly"); }

// Calls `transfer(done)`, a send() or a recv(), until all `size` bytes are through. Waking from
// suspension interrupts a call that has a timeout, and the next one waits afresh.
template <typename Transfer>
absl::Status TransferAll(size_t size, Transfer transfer) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = transfer(done);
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

absl::Status SendAll(int descriptor, const void* data, size_t size) {
  return TransferAll(size, [&](size_t done) {
    return send(descriptor, static_cast<const char*>(data) + done, size - done, MSG_NOSIGNAL);
  });
}

absl::Status ReceiveAll(int descriptor, void* data, size_t size) {
  return TransferAll(size, [&](size_t done) {
    return recv(descriptor, static_cast<char*>(data) + done, size - done, 0);
  });
}

void SetTimeout(int descriptor, int option, absl::Duration timeout) {
  const timeval value = absl::ToTimeval(timeout);
  setsockopt(descriptor, SOL_SOCKET, option, &value, sizeof value);
}

}  // namespace

FrameSocket::~FrameSocket() { close(descriptor_); }

void FrameSocket::SetSendTimeout(absl::Duration timeout) const {
  SetTimeout(descriptor_, SO_SNDTIMEO, timeout);
}

void FrameSocket::SetReceiveTimeout(absl::Duration timeout) const {
  SetTimeout(descriptor_, SO_RCVTIMEO, timeout);
}

absl::Status FrameSocket::Send(absl::string_view frame) {
  const uint64_t size = frame.size();
  const std::scoped_lock lock(sending_);
  ICE_RETURN_IF_ERROR(SendAll(descriptor_, &size, sizeof size));
  return SendAll(descriptor_, frame.data(), size);
}

absl::StatusOr<std::string> FrameSocket::Receive() {
  uint64_t size = 0;
  ICE_RETURN_IF_ERROR(ReceiveAll(descriptor_, &size, sizeof size));
  if (size > kLargestFrame) return HungUp();
  std::string frame(size, '\0');
  ICE_RETURN_IF_ERROR(ReceiveAll(descriptor_, frame.data(), size));
  return frame;
}

void FrameSocket::HangUp() const { shutdown(descriptor_, SHUT_RDWR); }

}  // namespace ice
