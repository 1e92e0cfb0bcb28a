// Writes a refutation down for the checker, in the format of docs/internals/certificate-format.md.

#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/proof/find/refutation.h"

namespace ice {

// True for a search whose positions were not asked for, or not passed on.
bool LacksProof(const Refutation& why);

// An error if it LacksProof(), or if a search failed to list its positions.
absl::Status CheckCertifiable(const Refutation& why);

// Gives the certificate to `write` piece by piece: plain text if it is short, otherwise zstd
// frames. It has every step of `why`, so Trim() that first.
absl::Status WriteCertificate(const Refutation& why,
                              absl::FunctionRef<absl::Status(absl::string_view)> write);

// The same, as one string.
absl::StatusOr<std::string> FormatCertificate(const Refutation& why);

}  // namespace ice
