#pragma once

#include <climits>
#include <vector>

#include "common/board/board.h"

namespace ice::check {

inline Rectangle BoundsOf(const Board& board) { return {0, 0, board.width(), board.height()}; }

// The least set of cells that holds a board's bits and, with two cells of a row or a column, all
// between them. A sliding bit stops between its old cell and its blocker, so no bit ever leaves it.
//
// Costs 16 bytes for each row and column, and takes a step for each of its cells.
class Hull {
 public:
  explicit Hull(const Board& board);

  // Cells off the board are not in the hull.
  bool Has(Cell cell) const {
    return cell.y >= 0 && cell.y < std::ssize(rows_) && cell.x >= rows_[cell.y].first &&
           cell.x <= rows_[cell.y].last;
  }

  // Whether every cell of the hull that shares a row or a column with `box` lies within it.
  bool Isolates(Rectangle box) const;

 private:
  // The cells of one row or column. Empty at first.
  struct Span {
    int first = INT_MAX;
    int last = -1;

    void Include(int place);
  };

  static bool Spread(const std::vector<Span>& lines, std::vector<Span>& done,
                     std::vector<Span>& crossing);

  std::vector<Span> rows_;
  std::vector<Span> columns_;
};

}  // namespace ice::check
