#include "common/cluster/net/token_certificate.h"

#include <openssl/err.h>
#include <openssl/kdf.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <array>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "common/cluster/net/openssl_objects.h"

namespace ice {
namespace {

// Sets this key apart from anything else that might be derived from the same secret.
constexpr absl::string_view kKeyPurpose = "ice tls key";

const unsigned char* BytesOf(absl::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

// Ed25519, because its signatures use no random numbers. Null on failure.
OwnedKey DeriveKey(absl::string_view token) {
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> hkdf(EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr));
  std::array<unsigned char, 32> secret = {};
  size_t size = secret.size();
  const bool derived =
      hkdf != nullptr && EVP_PKEY_derive_init(hkdf.get()) > 0 &&
      EVP_PKEY_CTX_set_hkdf_md(hkdf.get(), EVP_sha256()) > 0 &&
      EVP_PKEY_CTX_set1_hkdf_key(hkdf.get(), BytesOf(token), token.size()) > 0 &&
      EVP_PKEY_CTX_add1_hkdf_info(hkdf.get(), BytesOf(kKeyPurpose), kKeyPurpose.size()) > 0 &&
      EVP_PKEY_derive(hkdf.get(), secret.data(), &size) > 0;
  if (!derived) return nullptr;
  return OwnedKey(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, secret.data(), size));
}

// It is valid at any date, so that no machine's clock matters.
bool FillAndSign(X509* certificate, EVP_PKEY* key) {
  const Owned<X509_NAME, X509_NAME_free> name(X509_NAME_new());
  const std::string host = absl::StrCat("DNS:", kTokenCertificateHost);
  const Owned<X509_EXTENSION, X509_EXTENSION_free> hosts(
      X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, host.c_str()));
  return name != nullptr && hosts != nullptr &&
         X509_NAME_add_entry_by_NID(name.get(), NID_commonName, V_ASN1_UTF8STRING,
                                    BytesOf(kTokenCertificateHost), -1, -1, 0) > 0 &&
         X509_set_version(certificate, X509_VERSION_3) > 0 &&
         ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) > 0 &&
         X509_set_subject_name(certificate, name.get()) > 0 &&
         X509_set_issuer_name(certificate, name.get()) > 0 &&
         ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "19700101000000Z") > 0 &&
         ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") > 0 &&
         X509_add_ext(certificate, hosts.get(), -1) > 0 && X509_set_pubkey(certificate, key) > 0 &&
         X509_sign(certificate, key, nullptr) > 0;
}

// Empty on failure.
std::string TextWrittenBy(absl::FunctionRef<int(BIO*)> write) {
  const OwnedBuffer buffer(BIO_new(BIO_s_mem()));
  if (buffer == nullptr || write(buffer.get()) <= 0) return "";
  char* text = nullptr;
  const size_t size = BIO_get_mem_data(buffer.get(), &text);
  return {text, size};
}

}  // namespace

absl::StatusOr<TokenCertificate> MakeTokenCertificate(absl::string_view token) {
  const OwnedKey key = DeriveKey(token);
  const OwnedCertificate certificate(X509_new());
  if (key != nullptr && certificate != nullptr && FillAndSign(certificate.get(), key.get())) {
    TokenCertificate pem = {
        .certificate =
            TextWrittenBy([&](BIO* out) { return PEM_write_bio_X509(out, certificate.get()); }),
        .key = TextWrittenBy([&](BIO* out) {
          return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
        })};
    if (!pem.certificate.empty() && !pem.key.empty()) return pem;
  }
  return absl::FailedPreconditionError(absl::StrCat(
      "OpenSSL cannot make a certificate from the token (",
      absl::NullSafeStringView(ERR_reason_error_string(ERR_get_error())), "); use --tls-cert"));
}

}  // namespace ice
