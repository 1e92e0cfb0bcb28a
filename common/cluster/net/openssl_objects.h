// Owners of OpenSSL's objects.

#pragma once

#include <openssl/bio.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

#include <memory>

namespace ice {

template <typename Type, void (*kFree)(Type*)>
struct FreeWith {
  void operator()(Type* object) const { kFree(object); }
};

template <typename Type, void (*kFree)(Type*)>
using Owned = std::unique_ptr<Type, FreeWith<Type, kFree>>;

using OwnedCertificate = Owned<X509, X509_free>;
using OwnedKey = Owned<EVP_PKEY, EVP_PKEY_free>;
using OwnedBuffer = Owned<BIO, BIO_vfree>;

}  // namespace ice
