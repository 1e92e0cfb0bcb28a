// Files of pieces in the assignment's encoding: on each line, n * n digits of which n are 1.
//
// Both stages read their input once and keep no line. Blank lines, white space around a line, the
// kind of line end and a byte order mark change nothing.

#pragma once

#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/input.h"

namespace ice::polyomino {

struct Validity {
  uint64_t valid = 0;
  uint64_t invalid = 0;

  friend bool operator==(const Validity&, const Validity&) = default;
};

// Hears why a line, counted from 1, does not count.
using Complaint = std::function<void(uint64_t line, absl::string_view reason)>;

// Stage 2. A valid line is a connected piece of 4 to 10 squares with no gap in a row. Fails only
// when the input cannot be read.
absl::StatusOr<Validity> Validate(Input& input, const Complaint& complain = nullptr);

// Stage 3: the number of pieces that differ however they are shifted, turned and mirrored. Takes
// any connected piece of up to kMaxSize squares; another line is an InvalidArgument that names it.
// Keeps about 60 bytes for each distinct piece; ResourceExhausted when the machine has too few.
// `complain` hears of each line that repeats a piece, and which line had it first.
absl::StatusOr<uint64_t> CountDistinct(Input& input, const Complaint& complain = nullptr);

}  // namespace ice::polyomino
