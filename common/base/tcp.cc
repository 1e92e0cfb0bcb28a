#include "common/base/tcp.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace ice {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

void SetSocketOption(int socket, int level, int name, int value) {
  setsockopt(socket, level, name, &value, sizeof value);
}

}  // namespace

int ListenOnTcp(const addrinfo& address, absl::Duration peer_timeout) {
  const int own = socket(address.ai_family, SOCK_STREAM | kSocketFlags, 0);
  if (own < 0) return own;
  SetSocketOption(own, SOL_SOCKET, SO_REUSEADDR, 1);
  if (address.ai_family == AF_INET6) SetSocketOption(own, IPPROTO_IPV6, IPV6_V6ONLY, 1);
  // Connections inherit these two.
  SetSocketOption(own, IPPROTO_TCP, TCP_NODELAY, 1);
  SetSocketOption(own, IPPROTO_TCP, TCP_USER_TIMEOUT,
                  static_cast<int>(absl::ToInt64Milliseconds(peer_timeout)));
  if (bind(own, address.ai_addr, address.ai_addrlen) == 0 && listen(own, SOMAXCONN) == 0)
    return own;
  const int error = errno;
  close(own);
  errno = error;
  return -1;
}

int AcceptTcp(int listening_socket) {
  return accept4(listening_socket, nullptr, nullptr, kSocketFlags);
}

}  // namespace ice
