// Witnesses as lines of a certificate (docs/internals/certificate-format.md), which is also how
// they are sent and stored. Parsing checks the form, and not that a witness holds.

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

// A certificate's lines from `part` to the conclusion. For a search it has the number of positions
// that were visited, but not the positions.
std::string FormatRefutation(const Refutation& why);
absl::StatusOr<Refutation> ParseRefutation(absl::string_view text);

}  // namespace ice
