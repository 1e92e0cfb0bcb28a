#include "cli/ice/proof.h"

#include <variant>

#include "absl/strings/str_cat.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/proof/certificate/certificate.h"
#include "common/proof/check/check.h"

namespace ice {
namespace {

absl::StatusOr<Judgement> Judge(const Puzzle& puzzle, const Refutation& why, MemoryBudget& memory) {
  MemoryClaim claim(memory);
  std::string certificate;
  ICE_RETURN_IF_ERROR(WriteCertificate(why, [&](absl::string_view piece) {
    if (!claim.Grow(3 * piece.size())) {  // A string doubles by copying.
      return absl::ResourceExhaustedError("the proof does not fit within the memory limit");
    }
    certificate.append(piece.data(), piece.size());
    return absl::OkStatus();
  }));
  claim.Shrink(2 * certificate.size());
  return CheckCertificate(puzzle, certificate, memory);
}

}  // namespace

FileToWrite CertificateFile(const Refutation& why, const std::string& path) {
  return {path, [&why, name = NameOfOutput(path)](int file) -> absl::Status {
            if (const absl::Status status = CheckCertifiable(why); !status.ok()) {
              return {status.code(), absl::StrCat("cannot write ", name, ": ", status.message())};
            }
            return WriteCertificate(
                why, [&](absl::string_view piece) { return WriteAll(file, piece, name); });
          }};
}

absl::StatusOr<std::string> ConfirmImpossible(const Puzzle& puzzle, const Refutation& why,
                                              MemoryBudget& memory) {
  const absl::StatusOr<Judgement> judgement = Judge(puzzle, why, memory);
  if (!judgement.ok()) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the solver finds the puzzle impossible, but the checker has not confirmed it: ",
        judgement.status().message()));
  }
  if (const auto* rejected = std::get_if<Rejected>(&*judgement)) {
    return absl::InternalError(absl::StrCat("the checker rejects the solver's proof at line ",
                                            rejected->line, ": ", rejected->why));
  }
  return "the puzzle is impossible, and the checker has confirmed the proof";
}

}  // namespace ice
