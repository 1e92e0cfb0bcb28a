#include "common/proof/find/row_bits.h"

#include <bit>

namespace ice {
namespace {

constexpr int kBits = Board::kWordBits;

// The cells of `extent` in word `index` of a row. They must meet.
uint64_t MaskInWord(Extent extent, int index) {
  const int first = std::max(extent.first - index * kBits, 0);
  const int last = std::min(extent.last - index * kBits, kBits - 1);
  return ~uint64_t{0} << first & ~uint64_t{0} >> (kBits - 1 - last);
}

}  // namespace

Extent ExtentOf(std::span<const uint64_t> row) {
  int first = 0;
  int last = static_cast<int>(row.size()) - 1;
  while (first <= last && row[first] == 0) ++first;
  if (first > last) return {};
  while (row[last] == 0) --last;
  return {first * kBits + std::countr_zero(row[first]),
          last * kBits + kBits - 1 - std::countl_zero(row[last])};
}

void FlipExtent(std::span<uint64_t> row, Extent extent) {
  for (int i = extent.first / kBits; i <= extent.last / kBits; ++i) row[i] ^= MaskInWord(extent, i);
}

bool HasBitIn(std::span<const uint64_t> row, Extent extent) {
  for (int i = extent.first / kBits; i <= extent.last / kBits; ++i) {
    if ((row[i] & MaskInWord(extent, i)) != 0) return true;
  }
  return false;
}

Board Crop(const Board& board, Rectangle box) {
  if (box == Rectangle{0, 0, board.width(), board.height()}) return board;
  Board result(box.width, box.height);
  const int last_word = (box.width - 1) / kBits;
  for (int y = 0; y < box.height; ++y) {
    const std::span<uint64_t> row = result.Row(y);
    for (int i = 0; i <= last_word; ++i) row[i] = WordAt(board, {box.x + i * kBits, box.y + y});
    row[last_word] &= MaskInWord({0, box.width - 1}, last_word);
  }
  return result;
}

}  // namespace ice
