#include "common/rpc/endpoint.h"

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

using SocketAddresses = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;
using Resolution = absl::StatusOr<std::vector<Endpoint>>;

absl::StatusOr<SocketAddresses> AskResolver(const char* host, int port, int flags) {
  addrinfo hints = {};
  hints.ai_flags = flags;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  const int error = getaddrinfo(host, absl::StrCat(port).c_str(), &hints, &first);
  if (error != 0)
    return absl::UnavailableError(absl::StrCat("unknown host: ", gai_strerror(error)));
  return SocketAddresses(first, &freeaddrinfo);
}

Resolution ResolveHere(const Address& address, int flags) {
  ICE_ASSIGN_OR_RETURN(const SocketAddresses found,
                       AskResolver(address.host.c_str(), address.port, flags));
  std::vector<Endpoint> endpoints;
  for (const addrinfo* entry = found.get(); entry != nullptr; entry = entry->ai_next) {
    std::array<char, NI_MAXHOST> ip;
    if (getnameinfo(entry->ai_addr, entry->ai_addrlen, ip.data(), ip.size(), nullptr, 0,
                    NI_NUMERICHOST) == 0) {
      endpoints.push_back({address, ip.data()});
    }
  }
  std::ranges::sort(endpoints);
  endpoints.erase(std::ranges::unique(endpoints).begin(), endpoints.end());
  return endpoints;
}

// The system's error number, or 0.
int TryBinding(const addrinfo& entry) {
  const int probe = socket(entry.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (probe < 0) return errno;
  const int on = 1;
  setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  const int error = bind(probe, entry.ai_addr, entry.ai_addrlen) == 0 ? 0 : errno;
  close(probe);
  return error;
}

}  // namespace

std::string Endpoint::ToString() const {
  return ip.empty() || ip == address.host ? address.ToString()
                                          : absl::StrCat(address.ToString(), "@", ip);
}

bool Endpoint::IsLoopback() const {
  const std::string& host = ip.empty() ? address.host : ip;
  return absl::StartsWith(host, "127.") || host == "::1" || host == "localhost";
}

Resolution Resolve(const Address& address, const std::stop_token& stop) {
  if (Resolution numeric = ResolveHere(address, AI_NUMERICHOST); numeric.ok()) return numeric;

  // The resolver cannot be interrupted, so it gets a thread that may outlive this call.
  struct Query {
    std::mutex mutex;
    std::condition_variable_any done;
    std::optional<Resolution> result;
  };
  const auto query = std::make_shared<Query>();
  std::thread([query, address] {
    Resolution result = ResolveHere(address, 0);
    const std::scoped_lock lock(query->mutex);
    query->result = std::move(result);
    query->done.notify_all();
  }).detach();
  std::unique_lock lock(query->mutex);
  query->done.wait(lock, stop, [&query] { return query->result.has_value(); });
  return query->result.value_or(absl::UnavailableError("no answer from the name server"));
}

// gRPC is content with any one address of a name, and gives no reason when it has none.
absl::Status CheckCanListen(const Address& address) {
  const auto refuse = [&address](absl::string_view cause) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot listen on ", address.ToString(), ": ", cause));
  };
  const absl::StatusOr<SocketAddresses> found =
      AskResolver(address.host == "::" ? nullptr : address.host.c_str(), address.port, AI_PASSIVE);
  if (!found.ok()) return refuse(found.status().message());
  bool bound = false;
  int error = 0;
  for (const addrinfo* entry = found->get(); entry != nullptr; entry = entry->ai_next) {
    error = TryBinding(*entry);
    if (error == EADDRINUSE) return refuse(std::generic_category().message(error));
    bound |= error == 0;
  }
  return bound ? absl::OkStatus() : refuse(std::generic_category().message(error));
}

}  // namespace ice
