#include "cli/gui/bounded_server.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/time/time.h"
#include "common/base/descriptor.h"
#include "common/base/limits.h"

namespace ice {
namespace {

// The request's line and headers. A browser adds the cookies of every program on this host.
constexpr size_t kLongestHead = size_t{64} << 10;

// A browser opens spare connections, which hold up the end of the program for this long.
constexpr absl::Duration kTimeForHead = absl::Seconds(1);

// For the body and the reply, which may pass through ssh.
constexpr absl::Duration kLongestSilence = absl::Seconds(5);

// A socket that seems to end once its allowance of bytes or of time is used up.
//
// The versions of httplib differ in the methods that they ask for, so none is marked `override`.
// NOLINTBEGIN(modernize-use-override, readability-convert-member-functions-to-static)
class Connection : public httplib::Stream {
 public:
  explicit Connection(int socket) : socket_(socket) {}

  // Call it once the head has been read.
  void AllowBody(size_t bytes) {
    allowance_ = bytes;
    head_deadline_ = absl::InfiniteFuture();
  }

  // To close a socket with unread bytes would reset it, and the reply might be lost.
  void Finish() const {
    shutdown(socket(), SHUT_WR);
    recv(socket(), nullptr, kLongestHead, MSG_DONTWAIT | MSG_TRUNC);
  }

  ssize_t read(char* to, size_t room) {
    if (allowance_ == 0 || !wait_readable()) return -1;
    const ssize_t count = recv(socket(), to, std::min(room, allowance_), MSG_DONTWAIT);
    if (count > 0) allowance_ -= count;
    return count;
  }

  ssize_t write(const char* from, size_t size) {
    for (size_t sent = 0; sent < size;) {
      if (!wait_writable()) return -1;
      const ssize_t count = send(socket(), from + sent, size - sent, MSG_DONTWAIT | MSG_NOSIGNAL);
      if (count < 0) return -1;
      sent += count;
    }
    return static_cast<ssize_t>(size);
  }

  bool wait_readable() const { return Await(POLLIN, head_deadline_ - Now()); }
  bool wait_writable() const { return Await(POLLOUT, kLongestSilence); }
  bool is_readable() const { return wait_readable(); }
  bool is_writable() const { return wait_writable(); }
  socket_t socket() const { return socket_.get(); }

  // No handler asks for these.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  time_t duration() const { return 0; }

 private:
  bool Await(int16_t event, absl::Duration time) const {
    pollfd ready = {.fd = socket(), .events = event, .revents = 0};
    time = std::clamp(time, absl::ZeroDuration(), kLongestSilence);
    return poll(&ready, 1, static_cast<int>(absl::ToInt64Milliseconds(time))) > 0;
  }

  const Descriptor socket_;
  size_t allowance_ = kLongestHead;
  absl::Time head_deadline_ = Now() + kTimeForHead;
};
// NOLINTEND(modernize-use-override, readability-convert-member-functions-to-static)

}  // namespace

bool BoundedServer::process_and_close_socket(socket_t socket) {
  Connection connection(socket);
  const auto after_head = [&](httplib::Request& /*request*/) {
    connection.AllowBody(payload_max_length_);
  };
  // Newer versions of httplib want both ends' addresses and ports too.
  const auto process = [&](auto& server) {
    bool closed = false;
    if constexpr (requires { server.process_request(connection, true, closed, after_head); }) {
      return server.process_request(connection, true, closed, after_head);
    } else {
      return server.process_request(connection, "", 0, "", 0, true, closed, after_head);
    }
  };
  const bool served = process(*this);
  connection.Finish();
  return served;
}

}  // namespace ice
