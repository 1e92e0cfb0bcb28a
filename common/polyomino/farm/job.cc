#include "common/polyomino/farm/job.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"

namespace ice::polyomino {
namespace {

uint8_t GreatestByte(absl::string_view bytes) {
  // A loop of fixed length becomes a few vector instructions.
  std::array<uint8_t, 16> greatest = {};
  for (; bytes.size() >= greatest.size(); bytes.remove_prefix(greatest.size())) {
    for (size_t i = 0; i < greatest.size(); ++i) {
      greatest[i] = std::max(greatest[i], static_cast<uint8_t>(bytes.data()[i]));
    }
  }
  for (const char byte : bytes) greatest[0] = std::max(greatest[0], static_cast<uint8_t>(byte));
  return std::ranges::max(greatest);
}

}  // namespace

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

absl::StatusOr<Harvest> ReadHarvest(const Job& job, uint64_t tally, absl::string_view squares) {
  if ((job.goal == Goal::kList ? tally != 0 : !squares.empty()) ||
      squares.size() % (job.size * sizeof(Square)) != 0 || GreatestByte(squares) >= job.size) {
    return absl::InvalidArgumentError("a harvest does not fit its job");
  }
  Harvest harvest = {tally, std::vector<Square>(squares.size() / sizeof(Square))};
  std::ranges::copy(squares, reinterpret_cast<char*>(harvest.squares.data()));
  return harvest;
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
