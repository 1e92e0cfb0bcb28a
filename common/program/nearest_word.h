#pragma once

#include <span>
#include <string>

#include "absl/strings/string_view.h"

namespace ice {

// The one of `words` that `typed` is most likely a slip or a short form of, or "" if none is near.
// Case and leading dashes do not count.
std::string NearestWord(absl::string_view typed, std::span<const std::string> words);

}  // namespace ice
