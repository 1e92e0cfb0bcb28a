// Witnesses as lines of a certificate (docs/certificates.md), which is also how they are sent and
// stored. Parsing checks the form, and not that a witness holds.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/proof/find/chain.h"
#include "common/proof/find/refutation.h"

namespace ice {

// Empty for Chain{}.
std::string FormatChain(const Chain& chain);
absl::StatusOr<Chain> ParseChain(absl::string_view text);

// From the part to the conclusion. A search gives the number of
// positions that it visited, and none of them.
std::string FormatRefutation(const Refutation& why);
absl::StatusOr<Refutation> ParseRefutation(absl::string_view text);

}  // namespace ice
