#include "common/polyomino/piece/query.h"

#include "absl/strings/str_cat.h"

namespace ice::polyomino {

Group GroupOf(Kind kind) {
  if (kind == Kind::kFixed) return kIdentityAlone;
  if (kind == Kind::kOneSided) return kTurns;
  return kAllSymmetries;
}

absl::Status CheckQuery(const Query& query, Slice slice) {
  const bool table = query.goal == Goal::kTable;
  const int largest = table && !query.no_holes ? kMaxCountedSize : kMaxSize;
  if (query.size < 1 || query.size > largest) {
    return absl::InvalidArgumentError(
        absl::StrCat("a piece has 1 to ", largest, " squares, not ", query.size));
  }
  if (table && (query.smallest < 1 || query.smallest > query.size || query.terms == 0 ||
                query.terms >> kTerms != 0)) {
    return absl::InvalidArgumentError("a table has no such sizes or terms");
  }
  if (query.symmetry && (query.goal != Goal::kList || query.kind != Kind::kFree)) {
    return absl::InvalidArgumentError("only free pieces have a class of symmetry");
  }
  if (slice.number < 1 || slice.number > slice.count || slice.count > Slice::kMaxCount) {
    return absl::InvalidArgumentError(
        absl::StrCat("there is no part ", slice.number, "/", slice.count,
                     ": I/N needs 1 <= I <= N <= ", Slice::kMaxCount));
  }
  return absl::OkStatus();
}

}  // namespace ice::polyomino
