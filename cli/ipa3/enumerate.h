#pragma once

#include "absl/status/status.h"
#include "cli/ipa3/options.h"

namespace ice::polyomino {

// Runs `generate` or `count`, and prints the result.
absl::Status Enumerate(const Options& options);

}  // namespace ice::polyomino
