// Checks a certificate of IMPOSSIBLE by redoing each of its steps from the rules.
//
// docs/internals/certificate-format.md gives the format and the argument for each step. This
// library shares only the Board type with the solver. To read it, begin with check.cc.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"

namespace ice {

// The puzzle is impossible.
struct Accepted {};

// The certificate is no proof, which says nothing about the puzzle.
struct Rejected {
  int64_t line = 0;  // The first that fails, counted from 1 in the unpacked text.
  std::string why;
};

using Judgement = std::variant<Accepted, Rejected>;

// `certificate` is any bytes. ResourceExhausted when the check does not fit into `memory`. Beside
// what it claims there, it needs 40 MiB at most.
absl::StatusOr<Judgement> CheckCertificate(const Puzzle& puzzle, std::string_view certificate,
                                           MemoryBudget& memory = MemoryBudget::Unlimited());

// The bytes of a file, or of standard input for "-", still compressed. Stops early if they do not
// begin like a certificate. NotFound, or ResourceExhausted when `claim` cannot grow to hold them.
absl::StatusOr<std::string> ReadCertificate(const std::string& path, MemoryClaim& claim);

}  // namespace ice
