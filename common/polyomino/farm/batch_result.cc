#include "common/polyomino/farm/batch_result.h"

#include <algorithm>
#include <array>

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

absl::StatusOr<BatchResult> ReadBatchResult(const Query& query, absl::string_view squares,
                                            std::vector<Subtotal> subtotals) {
  const auto was_asked_for = [&](const Subtotal& subtotal) {
    return query.goal == Goal::kTable && subtotal.term >= 0 && subtotal.term < kTerms &&
           query.HasTerm(subtotal.term) && subtotal.size >= query.smallest &&
           subtotal.size <= query.size;
  };
  if ((query.goal != Goal::kList && !squares.empty()) ||
      squares.size() % (query.size * sizeof(Square)) != 0 || GreatestByte(squares) >= query.size ||
      !std::ranges::all_of(subtotals, was_asked_for)) {
    return absl::InvalidArgumentError("a result does not fit its job");
  }
  BatchResult result = {std::vector<Square>(squares.size() / sizeof(Square)), std::move(subtotals)};
  std::ranges::copy(squares, reinterpret_cast<char*>(result.squares.data()));
  return result;
}

}  // namespace ice::polyomino
