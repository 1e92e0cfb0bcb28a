// What `ice` does with the proof behind an IMPOSSIBLE.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/base/whole_file.h"
#include "common/board/board.h"
#include "common/proof/find/refutation.h"

namespace ice {

// For WriteFile(), which fails if `why` cannot be certified. `why` must outlive the result.
FileToWrite CertificateFile(const Refutation& why, const std::string& path);

// For `ice verify`: has the checker judge the certificate, and words its confirmation. Without one
// the verdict cannot be trusted: ResourceExhausted if the checker could not finish or was given no
// proof, and Internal if it rejects the proof.
absl::StatusOr<std::string> ConfirmImpossible(const Puzzle& puzzle, const Refutation& why,
                                              MemoryBudget& memory);

}  // namespace ice
