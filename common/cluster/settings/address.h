#pragma once

#include <compare>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice {

inline constexpr int kCoordinatorPort = 7460;
inline constexpr int kWorkerPort = 7461;

// Where a daemon listens, as the user wrote it. Nothing here asks a name server.
struct Address {
  std::string host;  // A name, or an IPv4 or IPv6 number without brackets.
  int port = 0;

  bool IsAllInterfaces() const { return host == "::" || host == "0.0.0.0"; }

  // "lab3:7461" or "[::1]:7461".
  std::string ToString() const;

  friend auto operator<=>(const Address&, const Address&) = default;
};

// Reads HOST or HOST:PORT. An IPv6 number takes brackets when a port follows.
absl::StatusOr<Address> ParseAddress(absl::string_view text, int default_port);

// Reads addresses that are separated by commas, semicolons or white space.
absl::StatusOr<std::vector<Address>> ParseAddresses(absl::string_view text, int default_port);

// Like ParseAddress(), but also reads "", PORT and :PORT as all interfaces, whose host is "::".
// Port 0 leaves the choice to the system.
absl::StatusOr<Address> ParseListenAddress(absl::string_view text, int default_port);

}  // namespace ice
