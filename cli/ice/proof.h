// What `ice` does with the proof behind an IMPOSSIBLE.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/proof/find/refutation.h"

namespace ice {

// For --proof. A file that is there stays as it is when there is nothing to write.
absl::Status SaveCertificate(const std::string& path, const Refutation& why);

// For `ice verify`: has the checker judge the certificate, and says how that went. An error if the
// checker rejects it, because then the verdict cannot be trusted.
absl::StatusOr<std::string> ConfirmImpossible(const Puzzle& puzzle, const Refutation& why,
                                              MemoryBudget& memory);

}  // namespace ice
