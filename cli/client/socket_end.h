#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <mutex>
#include <string>

#include "absl/time/time.h"
#include "common/base/status_macros.h"
#include "common/job/wire/job_call.h"

namespace ice {

// One end of a job's call between a command and ice-remote: a socket that carries each message
// after its length. The kernel's buffer is the only one, so a slow reader holds the writer back.
template <typename Sent, typename Received>
class SocketEnd final : public CallEnd<Sent, Received> {
 public:
  // Takes ownership. The call ends when the other end has not stirred for `timeout`, unless that is
  // zero. Time during which this process is suspended does not count.
  explicit SocketEnd(int socket, absl::Duration timeout = {}) : socket_(socket) {
    const timeval value = absl::ToTimeval(timeout);
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
      setsockopt(socket_, SOL_SOCKET, option, &value, sizeof value);
    }
  }
  SocketEnd(const SocketEnd&) = delete;
  SocketEnd& operator=(const SocketEnd&) = delete;
  ~SocketEnd() override { close(socket_); }

  bool Write(const Sent& message) override {
    const std::string bytes = message.SerializeAsString();
    const uint64_t size = bytes.size();
    const std::scoped_lock lock(writing_);
    if (Transfer(send, reinterpret_cast<const char*>(&size), sizeof size).ok() &&
        Transfer(send, bytes.data(), size).ok()) {
      return true;
    }
    shutdown(socket_, SHUT_WR);  // Whatever followed half a message would be misread.
    return false;
  }

  absl::Status Read(Received& message) override {
    uint64_t size = 0;
    ICE_RETURN_IF_ERROR(Transfer(recv, reinterpret_cast<char*>(&size), sizeof size));
    std::string bytes(size <= INT32_MAX ? size : 0, '\0');
    ICE_RETURN_IF_ERROR(Transfer(recv, bytes.data(), bytes.size()));
    if (bytes.size() == size && message.ParseFromString(bytes)) return absl::OkStatus();
    return absl::UnavailableError("ice-remote is from another build");
  }

  // Fails every read and write on both ends, those that are waiting too.
  void HangUp() const { shutdown(socket_, SHUT_RDWR); }

 private:
  // Calls `transfer`, which is send() or recv(), until all `size` bytes are through. Waking from
  // suspension interrupts a call that has a timeout, and the next one waits afresh.
  absl::Status Transfer(auto transfer, auto* data, size_t size) const {
    for (size_t done = 0; done < size;) {
      const ssize_t count = transfer(socket_, data + done, size - done, MSG_NOSIGNAL);
      if (count > 0) {
        done += count;
      } else if (count < 0 && errno == EAGAIN) {
        return absl::UnavailableError("ice-remote has stopped responding");
      } else if (count == 0 || errno != EINTR) {
        return absl::UnavailableError("ice-remote ended unexpectedly");
      }
    }
    return absl::OkStatus();
  }

  const int socket_;
  std::mutex writing_;
};

using ClientSocketEnd = SocketEnd<v1::ClientMessage, v1::JobEvent>;
using ServerSocketEnd = SocketEnd<v1::JobEvent, v1::ClientMessage>;

}  // namespace ice
