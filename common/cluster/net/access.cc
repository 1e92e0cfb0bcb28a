#include "common/cluster/net/access.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/cluster/net/tls_files.h"
#include "common/cluster/net/token_certificate.h"
#include "common/cluster/settings/settings_file.h"
#include "common/cluster/settings/token.h"

namespace ice {
namespace {

struct PemFile {
  std::string path = {};
  std::string text = {};  // Empty when neither the flag nor the variable names a file.
};

absl::StatusOr<PemFile> ReadPem(const std::string& flag, const char* variable,
                                absl::string_view kind) {
  PemFile file = {.path = flag.empty() ? EnvironmentValue(variable) : flag};
  if (file.path.empty()) return file;
  ICE_ASSIGN_OR_RETURN(file.text, ReadSettingsFile(file.path));
  if (!absl::StrContains(file.text, absl::StrCat(kind, "-----"))) {
    return absl::InvalidArgumentError(
        absl::StrCat(file.path, " holds no ", kind, " in PEM format"));
  }
  return file;
}

absl::Status LoadTlsFiles(const ConnectionFlags& flags, AccessRole role, Access& access) {
  ICE_ASSIGN_OR_RETURN(PemFile authority, ReadPem(flags.tls_ca, "ICE_TLS_CA", "CERTIFICATE"));
  ICE_ASSIGN_OR_RETURN(const PemFile certificate,
                       ReadPem(flags.tls_cert, "ICE_TLS_CERT", "CERTIFICATE"));
  if (authority.text.empty()) authority = certificate;
  access.tls_authority = authority.text;
  access.tls_certificate = certificate.text;
  if (access.tls()) ICE_RETURN_IF_ERROR(CheckAuthority(authority.text, authority.path));
  if (role != AccessRole::kDaemon) return absl::OkStatus();

  ICE_ASSIGN_OR_RETURN(const PemFile key, ReadPem(flags.tls_key, "ICE_TLS_KEY", "PRIVATE KEY"));
  if (!access.tls() && key.text.empty()) return absl::OkStatus();
  if (certificate.text.empty() || key.text.empty()) {
    return absl::InvalidArgumentError("a daemon needs both --tls-cert and --tls-key for TLS");
  }
  access.tls_key = key.text;
  ICE_RETURN_IF_ERROR(CheckCertificate(certificate.text, certificate.path));
  return CheckKey(key.text, key.path, certificate.text);
}

}  // namespace

absl::StatusOr<Access> LoadAccess(const ConnectionFlags& flags, AccessRole role) {
  Access access = {.peer_timeout = flags.peer_timeout};
  ICE_RETURN_IF_ERROR(LoadTlsFiles(flags, role, access));
  if (flags.insecure || role == AccessRole::kHealthCheck) return access;
  const absl::StatusOr<std::string> token =
      role == AccessRole::kDaemon ? FindOrCreateToken() : FindToken();
  if (absl::IsNotFound(token.status())) return absl::UnauthenticatedError(token.status().message());
  ICE_ASSIGN_OR_RETURN(access.token, token);
  if (access.tls()) return access;

  ICE_ASSIGN_OR_RETURN(const TokenCertificate derived, MakeTokenCertificate(access.token));
  access.tls_authority = access.tls_certificate = derived.certificate;
  access.tls_key = derived.key;
  access.tls_from_token = true;
  return access;
}

}  // namespace ice
