#include "common/job/result.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/board/rules.h"

namespace ice {
namespace {

bool IsOfTheRightKind(const JobRequest& request, const JobResult& result) {
  using std::holds_alternative;
  if (holds_alternative<GaveUp>(result)) return true;
  if (holds_alternative<Explored>(result)) return holds_alternative<ExploreRequest>(request);
  if (holds_alternative<Enumerated>(result)) {
    return holds_alternative<polyomino::PieceRequest>(request);
  }
  return holds_alternative<SolveRequest>(request);
}

}  // namespace

JobResult ResultOf(Verdict verdict) {
  return std::visit([](auto& alternative) -> JobResult { return std::move(alternative); }, verdict);
}

Verdict VerdictOf(JobResult result) {
  if (auto* solved = std::get_if<Solved>(&result)) return std::move(*solved);
  if (auto* impossible = std::get_if<Impossible>(&result)) return std::move(*impossible);
  return std::get<GaveUp>(std::move(result));
}

absl::Status StatusOf(const JobResult& result) {
  const auto* gave_up = std::get_if<GaveUp>(&result);
  return gave_up == nullptr ? absl::OkStatus() : gave_up->why;
}

absl::Status CheckResult(const JobRequest& request, const JobResult& result) {
  if (!IsOfTheRightKind(request, result))
    return absl::InternalError("it answered another question");
  const auto* solved = std::get_if<Solved>(&result);
  if (solved == nullptr) return absl::OkStatus();
  absl::Status replay = Replay(std::get<SolveRequest>(request).puzzle, solved->moves);
  if (replay.ok()) return replay;
  return absl::InternalError(absl::StrCat("it gave a wrong answer: ", replay.message()));
}

}  // namespace ice
