// What `ice` does with the proof behind an IMPOSSIBLE.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/base/whole_file.h"
#include "common/board/board.h"
#include "common/proof/find/refutation.h"

namespace ice {

// For WriteFiles(), which `why` must outlive.
FileToWrite CertificateFile(const Refutation& why, const std::string& path);

// For --proof. A file that is there stays as it is when there is nothing to write.
absl::Status SaveCertificate(const std::string& path, const Refutation& why);

// For `ice verify`: has the checker judge the certificate, and words its confirmation. Without one
// the verdict cannot be trusted: ResourceExhausted if the checker could not finish or was given no
// proof, and Internal if it rejects the proof.
absl::StatusOr<std::string> ConfirmImpossible(const Puzzle& puzzle, const Refutation& why,
                                              MemoryBudget& memory);

}  // namespace ice
