#include "common/proof/find/hull.h"

#include <cstdint>
#include <span>

#include "common/proof/find/row_bits.h"

namespace ice {
namespace {

Extent ColumnsOf(Rectangle box) { return {box.x, box.x + box.width - 1}; }

std::vector<Extent> RowExtents(const Board& board) {
  std::vector<Extent> extents(board.height());
  for (int y = 0; y < board.height(); ++y) extents[y] = ExtentOf(board.Row(y));
  return extents;
}

// A connected group has a cell in every row and column of its box, so two groups join exactly when
// their boxes share a row or a column. The groups above a row form a stack. When the row shares a
// column with one of them, their union spans the rows of all later ones and swallows those too.
std::vector<Rectangle> JoinRows(std::span<const Extent> rows, int width) {
  std::vector<Rectangle> boxes;
  std::vector<uint64_t> taken_columns(width / Board::kWordBits + 1);
  for (int y = 0; y < std::ssize(rows); ++y) {
    Extent columns = rows[y];
    if (columns.empty()) continue;
    int top = y;
    for (; HasBitIn(taken_columns, columns); boxes.pop_back()) {
      FlipExtent(taken_columns, ColumnsOf(boxes.back()));
      columns = Join(columns, ColumnsOf(boxes.back()));
      top = boxes.back().y;
    }
    FlipExtent(taken_columns, columns);
    boxes.push_back({columns.first, top, columns.last - columns.first + 1, y - top + 1});
  }
  return boxes;
}

}  // namespace

// A cell belongs to a connected group exactly when each of the four quadrants that have it as their
// corner holds one of the group's bits.
Board Hull(const Board& board) {
  const std::vector<Extent> rows = RowExtents(board);
  std::vector<Extent> from_below(rows.size());
  Board hull(board.width(), board.height());
  for (const Rectangle box : JoinRows(rows, board.width())) {
    Extent below;
    for (int y = box.y + box.height - 1; y >= box.y; --y) {
      from_below[y] = below = Join(below, rows[y]);
    }
    Extent above;
    for (int y = box.y; y < box.y + box.height; ++y) {
      above = Join(above, rows[y]);
      FlipExtent(hull.Row(y), Meet(above, from_below[y]));
    }
  }
  return hull;
}

std::vector<Rectangle> GroupBoxes(const Board& board) {
  return JoinRows(RowExtents(board), board.width());
}

}  // namespace ice
