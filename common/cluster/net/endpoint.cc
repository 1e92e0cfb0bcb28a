#include "common/cluster/net/endpoint.h"

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <memory>
#include <system_error>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

using SocketAddresses = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;
using Resolution = absl::StatusOr<std::vector<Endpoint>>;

Resolution ResolveHere(const Address& address, int flags) {
  addrinfo hints = {};
  hints.ai_flags = flags;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  if (const int error = getaddrinfo(address.host.c_str(), nullptr, &hints, &first); error != 0) {
    return absl::UnavailableError(
        error == EAI_SYSTEM ? "cannot look up the name: " + std::generic_category().message(errno)
                            : absl::StrCat("unknown host: ", gai_strerror(error)));
  }
  const SocketAddresses found(first, &freeaddrinfo);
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
  const auto result = std::make_shared<Resolution>();
  const Flag done;
  absl::StatusOr<std::jthread> asker = StartThread([=](const std::stop_token&) {
    *result = ResolveHere(address, 0);
    done.Raise();
  });
  if (!asker.ok()) return ResolveHere(address, 0);
  asker->detach();
  SleepUntil(ChildStop(stop, done.token()).token());
  return done.raised() ? *result : absl::UnavailableError("no answer from the name server");
}

std::string OwnHostName() {
  std::array<char, HOST_NAME_MAX + 1> name = {};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

}  // namespace ice
