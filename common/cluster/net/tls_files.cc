#include "common/cluster/net/tls_files.h"

#include <arpa/inet.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <array>
#include <ctime>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "common/cluster/net/openssl_objects.h"

namespace ice {
namespace {

OwnedBuffer ReaderOf(const std::string& text) {
  return OwnedBuffer(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())));
}

// Left to itself, OpenSSL would ask on the terminal.
int RefusePassphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* was_asked) {
  if (was_asked != nullptr) *static_cast<bool*>(was_asked) = true;
  return -1;
}

std::vector<OwnedCertificate> CertificatesIn(const std::string& pem) {
  const auto reader = ReaderOf(pem);
  std::vector<OwnedCertificate> certificates;
  while (X509* next = PEM_read_bio_X509_AUX(reader.get(), nullptr, RefusePassphrase, nullptr)) {
    certificates.emplace_back(next);
  }
  ERR_clear_error();  // The end of the text counts as one, and gRPC would take it for its own.
  return certificates;
}

std::string DateOf(const ASN1_TIME* time) {
  std::tm parts = {};
  ASN1_TIME_to_tm(time, &parts);
  const absl::TimeZone utc = absl::UTCTimeZone();
  return absl::FormatTime("%Y-%m-%d %H:%M UTC", absl::FromTM(parts, utc), utc);
}

absl::Status CheckDates(const OwnedCertificate& certificate, absl::string_view path) {
  if (const ASN1_TIME* end = X509_get0_notAfter(certificate.get());
      X509_cmp_current_time(end) < 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("the certificate in ", path, " expired on ", DateOf(end), "; make a new one"));
  }
  const ASN1_TIME* begin = X509_get0_notBefore(certificate.get());
  if (X509_cmp_current_time(begin) < 0) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the certificate in ", path,
                                                 " is not valid before ", DateOf(begin),
                                                 "; is this machine's clock right?"));
}

absl::Status Damaged(absl::string_view what, absl::string_view path) {
  return absl::InvalidArgumentError(absl::StrCat("the ", what, " in ", path, " is damaged"));
}

// Empty for a name of another kind, such as an e-mail address.
std::string HostOf(const GENERAL_NAME* name) {
  int kind = 0;
  const auto* value = static_cast<const ASN1_STRING*>(GENERAL_NAME_get0_value(name, &kind));
  if (kind != GEN_DNS && kind != GEN_IPADD) return "";
  const unsigned char* bytes = ASN1_STRING_get0_data(value);
  const size_t size = ASN1_STRING_length(value);
  if (kind == GEN_DNS) return {bytes, bytes + size};
  if (size != sizeof(in_addr) && size != sizeof(in6_addr)) return "";
  std::array<char, INET6_ADDRSTRLEN> text = {};
  inet_ntop(size == sizeof(in_addr) ? AF_INET : AF_INET6, bytes, text.data(), text.size());
  return text.data();
}

}  // namespace

absl::Status CheckCertificate(const std::string& pem, absl::string_view path) {
  const std::vector<OwnedCertificate> chain = CertificatesIn(pem);
  return chain.empty() ? Damaged("certificate", path) : CheckDates(chain.front(), path);
}

absl::Status CheckAuthority(const std::string& pem, absl::string_view path) {
  absl::Status status = Damaged("certificate", path);
  for (const OwnedCertificate& certificate : CertificatesIn(pem)) {
    if (!status.ok()) status = CheckDates(certificate, path);
  }
  return status;
}

absl::Status CheckKey(const std::string& pem, absl::string_view path,
                      const std::string& certificate_pem) {
  bool locked = false;
  const OwnedKey key(
      PEM_read_bio_PrivateKey(ReaderOf(pem).get(), nullptr, RefusePassphrase, &locked));
  const std::vector<OwnedCertificate> chain = CertificatesIn(certificate_pem);
  if (locked) {
    return absl::InvalidArgumentError(
        absl::StrCat("the key in ", path, " has a passphrase, which a daemon cannot ask for; ",
                     "remove it with: openssl pkey -in ", path, " -out NEW.key"));
  }
  if (key == nullptr) return Damaged("key", path);
  if (!chain.empty() && X509_check_private_key(chain.front().get(), key.get()) == 1) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("--tls-key ", path, " is not the key of the certificate in --tls-cert"));
}

std::vector<std::string> CertifiedHosts(const std::string& pem) {
  std::vector<std::string> hosts;
  for (const OwnedCertificate& certificate : CertificatesIn(pem)) {
    const Owned<GENERAL_NAMES, GENERAL_NAMES_free> names(static_cast<GENERAL_NAMES*>(
        X509_get_ext_d2i(certificate.get(), NID_subject_alt_name, nullptr, nullptr)));
    for (int i = 0; i < sk_GENERAL_NAME_num(names.get()); ++i) {
      hosts.push_back(HostOf(sk_GENERAL_NAME_value(names.get(), i)));
    }
  }
  std::erase(hosts, "");
  return hosts;
}

}  // namespace ice
