#include "common/plan/build/distance_field.h"

#include <bit>

namespace ice::build {
namespace {

constexpr uint16_t kFar = 30'000;

void Relax(uint16_t& distance, uint16_t neighbour) {
  distance = std::min<uint16_t>(distance, neighbour + 1);
}

}  // namespace

DistanceField::DistanceField(const Board& board, int64_t most_tiles) {
  const auto tiles_along = [this](int side) { return int64_t{((side - 1) >> shift_) + 1}; };
  while (tiles_along(board.width()) * tiles_along(board.height()) > most_tiles) ++shift_;
  columns_ = tiles_along(board.width());
  distances_.resize(columns_ * tiles_along(board.height()));
}

void DistanceField::Measure(const Board& cells) {
  std::ranges::fill(distances_, kFar);
  const int side = std::min(1 << shift_, Board::kWordBits);
  const uint64_t tile_mask = ~uint64_t{0} >> (Board::kWordBits - side);
  for (int y = 0; y < cells.height(); ++y) {
    int first_x = 0;
    for (uint64_t word : cells.Row(y)) {
      while (word != 0) {
        const int x = std::countr_zero(word) & -side;
        distances_[TileOf({first_x + x, y})] = 0;
        word &= ~(tile_mask << x);
      }
      first_x += Board::kWordBits;
    }
  }

  const size_t size = distances_.size();
  for (size_t row = 0; row < size; row += columns_) {
    for (size_t i = row + 1; i < row + columns_; ++i) Relax(distances_[i], distances_[i - 1]);
    for (size_t i = row + columns_ - 1; i > row; --i) Relax(distances_[i - 1], distances_[i]);
  }
  for (size_t i = columns_; i < size; ++i) Relax(distances_[i], distances_[i - columns_]);
  for (size_t i = size; i-- > columns_;) Relax(distances_[i - columns_], distances_[i]);
}

}  // namespace ice::build
