#pragma once

#include <optional>

#include "absl/strings/string_view.h"

namespace ice {

// A file that is built into the program, by its name without folders: those of page/, and the
// example puzzle.
std::optional<absl::string_view> FindAsset(absl::string_view name);

}  // namespace ice
