#include "common/rpc/access.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/settings/settings_file.h"
#include "common/settings/token.h"

namespace ice {
namespace {

// Empty when neither the flag nor the variable names a file.
absl::StatusOr<std::string> ReadPem(const std::string& flag, const char* variable,
                                    absl::string_view kind) {
  const std::string path = flag.empty() ? EnvironmentValue(variable) : flag;
  if (path.empty()) return "";
  ICE_ASSIGN_OR_RETURN(std::string text, ReadSettingsFile(path));
  if (!absl::StrContains(text, absl::StrCat(kind, "-----"))) {
    return absl::InvalidArgumentError(absl::StrCat(path, " holds no ", kind, " in PEM format"));
  }
  return text;
}

}  // namespace

absl::StatusOr<Access> LoadAccess(const ConnectionFlags& flags, AccessRole role) {
  Access access = {.peer_timeout = flags.peer_timeout};
  ICE_ASSIGN_OR_RETURN(access.tls_authority, ReadPem(flags.tls_ca, "ICE_TLS_CA", "CERTIFICATE"));
  ICE_ASSIGN_OR_RETURN(access.tls_certificate,
                       ReadPem(flags.tls_cert, "ICE_TLS_CERT", "CERTIFICATE"));
  if (!access.tls()) access.tls_authority = access.tls_certificate;
  if (role == AccessRole::kDaemon) {
    ICE_ASSIGN_OR_RETURN(access.tls_key, ReadPem(flags.tls_key, "ICE_TLS_KEY", "PRIVATE KEY"));
    if ((access.tls() || !access.tls_key.empty()) &&
        (access.tls_certificate.empty() || access.tls_key.empty())) {
      return absl::InvalidArgumentError("a daemon needs both --tls-cert and --tls-key for TLS");
    }
  }
  if (flags.insecure || role == AccessRole::kHealthCheck) return access;
  const absl::StatusOr<std::string> token =
      role == AccessRole::kDaemon ? FindOrCreateToken() : FindToken();
  if (absl::IsNotFound(token.status())) return absl::UnauthenticatedError(token.status().message());
  ICE_ASSIGN_OR_RETURN(access.token, token);
  return access;
}

}  // namespace ice
