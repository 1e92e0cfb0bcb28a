#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/cluster/settings/cluster_settings.h"

namespace ice {

// Programs work together only when this is equal. It covers the RPCs, the layout of keys and
// batches, and the hash that names a position's owner.
inline constexpr int kProtocolVersion = 2;

// The headers of every call.
inline constexpr const char* kProtocolHeader = "ice-protocol";
inline constexpr const char* kTokenHeader = "authorization";
inline constexpr const char* kTokenPrefix = "Bearer ";

// All that a program needs to make and to take calls.
struct Access {
  std::string token = {};  // Empty under --insecure.

  // As PEM text. TLS is on when there is an authority.
  std::string tls_authority = {};
  std::string tls_certificate = {};
  std::string tls_key = {};
  bool tls_from_token = false;  // Otherwise those three are from the user's files.

  absl::Duration peer_timeout = absl::Seconds(5);
  int protocol = kProtocolVersion;

  bool tls() const { return !tls_authority.empty(); }
};

enum class AccessRole : uint8_t {
  kClient,
  kDaemon,       // Creates the token when there is none, and needs a key for its certificate.
  kHealthCheck,  // Needs no token.
};

// Reads the token and the TLS files. These come from the flags, or else ICE_TLS_CA, ICE_TLS_CERT
// and ICE_TLS_KEY. If no authority is given, the certificate serves as its own authority. Without
// any such file, TLS is derived from the token.
absl::StatusOr<Access> LoadAccess(const ConnectionFlags& flags, AccessRole role);

}  // namespace ice
