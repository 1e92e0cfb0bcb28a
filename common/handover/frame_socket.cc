#include "common/handover/frame_socket.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace ice {
namespace {

// The kind, and the size of the payload.
using FrameHeader = std::array<uint64_t, 2>;

constexpr uint64_t kLargestPayload = uint64_t{1} << 31;

absl::Status HungUp() { return absl::UnavailableError("ice-remote ended unexpectedly"); }

bool SendAll(int descriptor, const void* data, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t sent =
        send(descriptor, static_cast<const char*>(data) + done, size - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) done += sent;
  }
  return true;
}

bool ReceiveAll(int descriptor, void* data, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t received = recv(descriptor, static_cast<char*>(data) + done, size - done, 0);
    if (received == 0 || (received < 0 && errno != EINTR)) return false;
    if (received > 0) done += received;
  }
  return true;
}

}  // namespace

FrameSocket::~FrameSocket() { close(descriptor_); }

absl::Status FrameSocket::Send(FrameKind kind, absl::string_view payload) {
  const FrameHeader header = {static_cast<uint64_t>(kind), payload.size()};
  const std::scoped_lock lock(sending_);
  const bool sent = SendAll(descriptor_, header.data(), sizeof header) &&
                    SendAll(descriptor_, payload.data(), payload.size());
  return sent ? absl::OkStatus() : HungUp();
}

absl::StatusOr<Frame> FrameSocket::Receive() {
  FrameHeader header = {};
  if (!ReceiveAll(descriptor_, header.data(), sizeof header)) return HungUp();
  const auto [kind, size] = header;
  if (kind > static_cast<uint64_t>(FrameKind::kFailure) || size > kLargestPayload) return HungUp();
  Frame frame = {.kind = static_cast<FrameKind>(kind), .payload = std::string(size, '\0')};
  if (!ReceiveAll(descriptor_, frame.payload.data(), size)) return HungUp();
  return frame;
}

void FrameSocket::HangUp() const { shutdown(descriptor_, SHUT_RDWR); }

}  // namespace ice
