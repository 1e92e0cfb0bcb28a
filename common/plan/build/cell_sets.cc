#include "common/plan/build/cell_sets.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace ice::build {

Rectangle BoxAround(const Board& board) {
  Cell first = {board.width(), board.height()};
  Cell last = {0, 0};
  board.ForEachBit([&](Cell cell) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), cell.y};
  });
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

Board CellsOf(Rectangle area, const Board& like) {
  Board cells(like.width(), like.height());
  if (area.width <= 0 || area.height <= 0) return cells;
  for (int x = area.x; x < area.x + area.width; ++x) cells.Set({x, area.y});
  for (int y = area.y + 1; y < area.y + area.height; ++y) {
    std::ranges::copy(cells.Row(area.y), cells.Row(y).begin());
  }
  return cells;
}

Board NeighboursOf(const Board& board) {
  constexpr int kTop = Board::kWordBits - 1;
  Board near(board.width(), board.height());
  for (int y = 0; y < board.height(); ++y) {
    const std::span<const uint64_t> row = board.Row(y);
    for (size_t i = 0; i < row.size(); ++i) {
      const uint64_t west = row[i] << 1 | (i > 0 ? row[i - 1] >> kTop : 0);
      const uint64_t east = row[i] >> 1 | (i + 1 < row.size() ? row[i + 1] << kTop : 0);
      const uint64_t north = y > 0 ? board.Row(y - 1)[i] : 0;
      const uint64_t south = y + 1 < board.height() ? board.Row(y + 1)[i] : 0;
      near.Row(y)[i] = west | east | north | south;
    }
    near.Row(y).back() &= ~uint64_t{0} >> (-board.width() & kTop);
  }
  return near;
}

}  // namespace ice::build
