#include "common/cluster/net/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/tcp.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/cluster/net/endpoint.h"
#include "common/cluster/net/headroom.h"
#include "common/cluster/net/log.h"

namespace ice {
namespace {

// A connection is accepted while this many are free. That is fewer than a call needs, so a caller
// still gets in, and hears why it is refused.
constexpr int kDescriptorsToAccept = 3;

constexpr absl::Duration kAcceptPause = absl::Milliseconds(20);
constexpr absl::Duration kBetweenComplaints = absl::Seconds(10);

// The port that the system picks for one address may be taken on another.
constexpr int kTriesForAnyPort = 8;

absl::Status CannotListen(const Address& address, absl::string_view cause) {
  return absl::InvalidArgumentError(
      absl::StrCat("cannot listen on ", address.ToString(), ": ", cause));
}

absl::StatusOr<std::vector<Endpoint>> EndpointsToListenOn(const Address& address) {
  if (address.IsAllInterfaces()) return {{{address, "0.0.0.0"}, {address, "::"}}};
  absl::StatusOr<std::vector<Endpoint>> endpoints = Resolve(address);
  if (!endpoints.ok()) return CannotListen(address, endpoints.status().message());
  return endpoints;
}

// Debian and Ubuntu map a machine's own name to 127.0.1.1.
void WarnIfNameMeansLoopback(const std::vector<Endpoint>& bound) {
  const Address& given = bound.front().address;
  if (Endpoint{given}.IsLoopback() || !std::ranges::all_of(bound, &Endpoint::IsLoopback)) return;
  Log(LogLevel::kWarn, given.host, " means ", bound.front().ip,
      " here, which no other machine can reach; give --listen a number, or no host");
}

int PortOf(int socket) {
  sockaddr_in6 own = {};  // IPv4 has its port in the same place.
  socklen_t size = sizeof own;
  getsockname(socket, reinterpret_cast<sockaddr*>(&own), &size);
  return ntohs(own.sin6_port);
}

// The system's error number, or 0 unless a connection was left waiting.
int AcceptOne(int socket, const Listener::Receiver& receive) {
  if (!HasFreeDescriptors(kDescriptorsToAccept)) return EMFILE;
  const int connection = AcceptTcp(socket);
  if (connection < 0) return errno == EAGAIN || errno == ECONNABORTED ? 0 : errno;
  receive(socket, connection);
  return 0;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Listener>> Listener::Open(const Address& address,
                                                         absl::Duration peer_timeout) {
  ICE_ASSIGN_OR_RETURN(const std::vector<Endpoint> endpoints, EndpointsToListenOn(address));
  int error = 0;
  for (int tries = address.port == 0 ? kTriesForAnyPort : 1; tries > 0; --tries) {
    std::unique_ptr<Listener> listener(new Listener(address));
    std::vector<Endpoint> bound;
    for (const Endpoint& endpoint : endpoints) {
      error = listener->ListenOn(endpoint.ip, peer_timeout);
      if (error == EADDRINUSE) break;
      if (error == 0) bound.push_back(endpoint);
    }
    if (error == EADDRINUSE || bound.empty()) continue;
    WarnIfNameMeansLoopback(bound);
    return listener;
  }
  return CannotListen(address, std::generic_category().message(error));
}

Listener::~Listener() {
  thread_.request_stop();
  for (const int socket : sockets_) shutdown(socket, SHUT_RDWR);  // Ends the thread's poll().
  thread_ = {};
  for (const int socket : sockets_) close(socket);
}

// Returns the system's error number, or 0.
int Listener::ListenOn(const std::string& ip, absl::Duration peer_timeout) {
  addrinfo hints = {};
  hints.ai_flags = AI_NUMERICHOST;
  addrinfo* entry = nullptr;
  if (getaddrinfo(ip.c_str(), absl::StrCat(address_.port).c_str(), &hints, &entry) != 0) {
    return EADDRNOTAVAIL;
  }
  const absl::Cleanup free_entry = [entry] { freeaddrinfo(entry); };
  const int own = ListenOnTcp(*entry, peer_timeout);
  if (own < 0) return errno;
  sockets_.push_back(own);
  address_.port = PortOf(own);
  return 0;
}

absl::Status Listener::Start(Receiver receive) {
  ICE_ASSIGN_OR_RETURN(
      thread_, StartThread([this, receive = std::move(receive)](const std::stop_token& stop) {
        AcceptUntil(stop, receive);
      }));
  return absl::OkStatus();
}

void Listener::AcceptUntil(const std::stop_token& stop, const Receiver& receive) const {
  std::vector<pollfd> waiting;
  waiting.reserve(sockets_.size());
  for (const int socket : sockets_) waiting.push_back({socket, POLLIN, 0});
  absl::Duration next_complaint;
  while (true) {
    poll(waiting.data(), waiting.size(), -1);
    for (const pollfd& socket : waiting) {
      const int error = socket.revents == 0 ? 0 : AcceptOne(socket.fd, receive);
      if (stop.stop_requested()) return;
      if (error == 0) continue;
      if (Uptime() >= next_complaint) {
        Log(LogLevel::kWarn, "new connections must wait: ", std::generic_category().message(error));
        next_complaint = Uptime() + kBetweenComplaints;
      }
      SleepFor(kAcceptPause, stop);
    }
  }
}

}  // namespace ice
