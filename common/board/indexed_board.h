#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "common/base/memory_budget.h"
#include "common/board/bit_tree.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// A position on which a slide takes a few steps, however long it is. It follows the rules of
// rules.h, and a test compares the two.
//
// Slides go cell by cell until that has cost about as much as indexing the rows and columns would.
// The index takes two bits a cell from `memory`; where they are not to be had, slides stay slow.
class IndexedBoard {
 public:
  explicit IndexedBoard(Board board, MemoryBudget& memory = MemoryBudget::Unlimited())
      : board_(std::move(board)), index_memory_(memory) {}

  const Board& board() const& { return board_; }
  Board board() && { return std::move(board_); }

  // The nearest bit in that direction from `cell`, which is on the board.
  std::optional<Cell> NearestBit(Cell cell, Direction direction);

  // Makes the move and returns where the bit stops. An illegal move changes nothing.
  std::optional<Cell> MakeMove(Move move);

  // Puts the bit at `from` on the empty cell `to`, whatever the rules say.
  void Carry(Cell from, Cell to);

 private:
  struct Index {
    BitTree by_rows;     // Holds RowMajor() of each bit.
    BitTree by_columns;  // Holds ColumnMajor() of each bit.
  };

  size_t RowMajor(Cell cell) const { return size_t{1} * cell.y * board_.width() + cell.x; }
  size_t ColumnMajor(Cell cell) const { return size_t{1} * cell.x * board_.height() + cell.y; }

  std::optional<Cell> WalkToBit(Cell cell, Direction direction);
  std::optional<Cell> LookUpBit(Cell cell, Direction direction) const;
  void BuildIndex();

  Board board_;
  MemoryClaim index_memory_;
  std::optional<Index> index_;
  int64_t far_steps_ = 0;  // The steps so far that an index would have saved.
};

}  // namespace ice
