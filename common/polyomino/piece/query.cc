#include "common/polyomino/piece/query.h"

#include "absl/strings/str_cat.h"

namespace ice::polyomino {

Group GroupOf(Kind kind) {
  if (kind == Kind::kFixed) return kIdentityAlone;
  if (kind == Kind::kOneSided) return kTurns;
  return kAllSymmetries;
}

absl::Status CheckQuery(const Query& query, Slice slice) {
  if (query.size < 1 || query.size > kMaxSize) {
    return absl::InvalidArgumentError(
        absl::StrCat("a piece has 1 to ", kMaxSize, " squares, not ", query.size));
  }
  if (slice.number < 1 || slice.number > slice.count || slice.count > Slice::kMaxCount) {
    return absl::InvalidArgumentError(
        absl::StrCat("there is no part ", slice.number, "/", slice.count,
                     ": I/N needs 1 <= I <= N <= ", Slice::kMaxCount));
  }
  return absl::OkStatus();
}

}  // namespace ice::polyomino
