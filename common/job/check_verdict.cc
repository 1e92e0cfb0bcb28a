#include "common/job/check_verdict.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/board/rules.h"
#include "common/proof/certificate/certificate.h"
#include "common/proof/check/check.h"
#include "common/solver/engine_table.h"

namespace ice {
namespace {

absl::Status WrongAnswer(absl::string_view cause) {
  return absl::InternalError(absl::StrCat("it gave a wrong answer: ", cause));
}

absl::Status CheckWitness(const SolveRequest& request, const Refutation& why,
                          MemoryBudget& memory) {
  if (std::holds_alternative<SearchRanDry>(why.witness)) {
    ICE_ASSIGN_OR_RETURN(const EngineSet engines, ParseEngines(request.engines));
    const bool searched = std::ranges::any_of(engines, &EngineSpec::exhaustive);
    return searched ? absl::OkStatus() : WrongAnswer("it was not asked to search");
  }
  ICE_ASSIGN_OR_RETURN(const std::string certificate, FormatCertificate(why));
  ICE_ASSIGN_OR_RETURN(const Judgement judgement,
                       CheckCertificate(request.puzzle, certificate, memory));
  const auto* rejected = std::get_if<Rejected>(&judgement);
  if (rejected == nullptr) return absl::OkStatus();
  return WrongAnswer(absl::StrCat("the checker rejects its proof: ", rejected->why));
}

}  // namespace

absl::Status CheckVerdict(const SolveRequest& request, const Verdict& verdict,
                          MemoryBudget& memory) {
  if (const auto* impossible = std::get_if<Impossible>(&verdict)) {
    return CheckWitness(request, impossible->why, memory);
  }
  const auto* solved = std::get_if<Solved>(&verdict);
  const absl::Status replay = solved ? Replay(request.puzzle, solved->moves) : absl::OkStatus();
  return replay.ok() ? replay : WrongAnswer(replay.message());
}

}  // namespace ice
