#include "common/board/reshape.h"

#include <algorithm>
#include <numeric>

#include "common/base/status_macros.h"

namespace ice {

absl::StatusOr<Board> WithMargin(const Board& board, int64_t margin) {
  ICE_RETURN_IF_ERROR(Board::CheckSize(board.width() + 2 * margin, board.height() + 2 * margin));
  const Cell corner = {static_cast<int>(margin), static_cast<int>(margin)};
  Board larger(board.width() + 2 * corner.x, board.height() + 2 * corner.y);
  board.ForEachBit([&](Cell cell) { larger.Set(cell + corner); });
  return larger;
}

Board Inverted(Board board) {
  for (int y = 0; y < board.height(); ++y) {
    for (uint64_t& word : board.Row(y)) word = ~word;
    board.Row(y).back() &= ~uint64_t{0} >> (-board.width() & (Board::kWordBits - 1));
  }
  return board;
}

int EnlargementOf(const Board& board) {
  constexpr int kMostCellsOfChance = 36;  // Smaller boards often consist of blocks by accident.
  const int64_t bits = board.CountBits();
  if (board.area() <= kMostCellsOfChance || bits == 0 || bits == board.area()) return 1;
  // A block's side divides every coordinate at which the picture changes.
  int side = std::gcd(board.width(), board.height());
  for (int y = 0; y < board.height() && side > 1; ++y) {
    if (y > 0 && std::ranges::equal(board.Row(y), board.Row(y - 1))) continue;
    side = std::gcd(side, y);
    for (int x = 1; x < board.width(); ++x) {
      if (board.Has({x, y}) != board.Has({x - 1, y})) side = std::gcd(side, x);
    }
  }
  return side;
}

}  // namespace ice
