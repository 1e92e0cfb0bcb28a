#pragma once

#include "absl/status/status.h"
#include "common/polyomino/piece/formatter.h"

namespace ice::polyomino {

// The largest total. A larger one has more lines than 64 bits can number.
inline constexpr int kMaxComposed = 64;

// Stage 1: prints the 2^(total - 1) ways to write `total`, from 1 to kMaxComposed, as a sum in
// which order matters. Each is a line such as "[1 2 1]", in dictionary order of the numbers.
absl::Status PrintCompositions(int total, const Sink& sink);

}  // namespace ice::polyomino
