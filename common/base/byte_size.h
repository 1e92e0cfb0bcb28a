#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice {

// Reads a positive size such as "4096", "512M", "1.5g" or "2GiB". Units are powers of 1024.
absl::StatusOr<size_t> ParseByteSize(absl::string_view text);

// Rounds a size for people to read: "512 B", "1.5 GiB".
std::string FormatByteSize(size_t bytes);

}  // namespace ice
