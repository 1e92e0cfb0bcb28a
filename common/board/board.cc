#include "common/board/board.h"

#include <algorithm>
#include <array>
#include <functional>

#include "absl/strings/str_format.h"

namespace ice {
namespace {

using Block = std::array<uint64_t, Board::kWordBits>;

// Swaps the off-diagonal quarters of the block, then of each quarter, down to single cells.
void TransposeBlock(Block& block) {
  uint64_t low_halves = 0x00000000FFFFFFFF;
  for (int half = 32; half > 0; half /= 2, low_halves ^= low_halves << half) {
    for (int row = 0; row < Board::kWordBits; row = (row + half + 1) & ~half) {
      const uint64_t unequal = (block[row] >> half ^ block[row + half]) & low_halves;
      block[row] ^= unequal << half;
      block[row + half] ^= unequal;
    }
  }
}

}  // namespace

absl::Status Board::CheckSize(int64_t width, int64_t height) {
  if (width < 1 || height < 1) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the size %dx%d is not positive", width, height));
  }
  if (width > kMaxSide || height > kMaxSide || width * height > kMaxCells) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the size %dx%d is past the limit of %d cells, and %d on a side", width,
                        height, kMaxCells, kMaxSide));
  }
  return absl::OkStatus();
}

Board::Board(int width, int height)
    : width_(width),
      height_(height),
      row_words_((width + kWordBits - 1) / kWordBits),
      words_(row_words_ * height) {}

int64_t Board::CountBits() const {
  int64_t count = 0;
  for (const uint64_t word : words_) count += std::popcount(word);
  return count;
}

std::vector<Cell> Board::Bits() const {
  std::vector<Cell> bits;
  bits.reserve(CountBits());
  ForEachBit([&](Cell cell) { bits.push_back(cell); });
  return bits;
}

Board Board::Transposed() const {
  Board result(height_, width_);
  for (int y = 0; y < height_; y += kWordBits) {
    for (int x = 0; x < width_; x += kWordBits) {
      Block block = {};
      for (int i = 0; i < std::min(kWordBits, height_ - y); ++i) {
        block[i] = words_[WordOf({x, y + i})];
      }
      TransposeBlock(block);
      for (int i = 0; i < std::min(kWordBits, width_ - x); ++i) {
        result.words_[result.WordOf({y, x + i})] = block[i];
      }
    }
  }
  return result;
}

Board operator&(Board a, const Board& b) {
  std::ranges::transform(a.words_, b.words_, a.words_.begin(), std::bit_and());
  return a;
}

Board operator|(Board a, const Board& b) {
  std::ranges::transform(a.words_, b.words_, a.words_.begin(), std::bit_or());
  return a;
}

Board operator^(Board a, const Board& b) {
  std::ranges::transform(a.words_, b.words_, a.words_.begin(), std::bit_xor());
  return a;
}

Board operator-(Board a, const Board& b) {
  std::ranges::transform(a.words_, b.words_, a.words_.begin(),
                         [](uint64_t kept, uint64_t removed) { return kept & ~removed; });
  return a;
}

}  // namespace ice
