// Looks into PEM text, so that a fault in it gets its true name. gRPC says only that a handshake
// has failed. Errors are InvalidArgument, and name `path`.

#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace ice {

// A daemon's certificate, which is the first in `pem`, must be valid now.
absl::Status CheckCertificate(const std::string& pem, absl::string_view path);

// One of the certificates in `pem` must be valid now.
absl::Status CheckAuthority(const std::string& pem, absl::string_view path);

// The key must need no passphrase, and belong to the first certificate in `certificate_pem`.
absl::Status CheckKey(const std::string& pem, absl::string_view path,
                      const std::string& certificate_pem);

// The host names and numbers that the certificates in `pem` bear.
std::vector<std::string> CertifiedHosts(const std::string& pem);

}  // namespace ice
