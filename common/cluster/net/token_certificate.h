// TLS with nothing to set up. Every program that has the token makes the same key and the same
// self-signed certificate from it, byte for byte, and trusts no other. So the certificate proves a
// daemon to its caller, before the caller sends the token to prove itself.
//
// How they are made is part of the protocol; see docs/internals/daemons.md.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice {

// The one host name that such a certificate bears, wherever its daemon runs.
inline constexpr const char* kTokenCertificateHost = "ice";

// As PEM text.
struct TokenCertificate {
  std::string certificate;
  std::string key;
};

// Takes a few milliseconds. Fails only if OpenSSL lacks or forbids HKDF or Ed25519.
absl::StatusOr<TokenCertificate> MakeTokenCertificate(absl::string_view token);

}  // namespace ice
