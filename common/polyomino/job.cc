#include "common/polyomino/job.h"

#include "absl/strings/str_cat.h"

namespace ice::polyomino {

Group GroupOf(Kind kind) {
  if (kind == Kind::kFixed) return kIdentityAlone;
  if (kind == Kind::kOneSided) return kTurns;
  return kAllSymmetries;
}

absl::Status CheckJob(const Job& job, Part part) {
  if (job.size < 1 || job.size > kMaxSize) {
    return absl::InvalidArgumentError(
        absl::StrCat("a piece has 1 to ", kMaxSize, " squares, not ", job.size));
  }
  if (part.number < 1 || part.number > part.count || part.count > Part::kMaxCount) {
    return absl::InvalidArgumentError(absl::StrCat("there is no part ", part.number, "/",
                                                   part.count,
                                                   ": I/N needs 1 <= I <= N <= ", Part::kMaxCount));
  }
  return absl::OkStatus();
}

std::string FormatCount(uint64_t tally, Kind kind) {
  const uint64_t order = GroupOf(kind).size();
  std::string text = absl::StrCat(tally / order, tally % order == 0 ? "" : ".");
  for (uint64_t rest = tally % order; rest != 0; rest = rest * 10 % order) {
    absl::StrAppend(&text, rest * 10 / order);
  }
  return text;
}

}  // namespace ice::polyomino
