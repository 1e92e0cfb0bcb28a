#include "common/polyomino/farm/batch_result.h"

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

absl::StatusOr<BatchResult> ReadBatchResult(const Query& query, uint64_t tally,
                                            absl::string_view squares) {
  if ((query.goal == Goal::kList ? tally != 0 : !squares.empty()) ||
      squares.size() % (query.size * sizeof(Square)) != 0 || GreatestByte(squares) >= query.size) {
    return absl::InvalidArgumentError("a result does not fit its job");
  }
  BatchResult result = {tally, std::vector<Square>(squares.size() / sizeof(Square))};
  std::ranges::copy(squares, reinterpret_cast<char*>(result.squares.data()));
  return result;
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
