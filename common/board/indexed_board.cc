#include "common/board/indexed_board.h"

namespace ice {
namespace {

// A look-up in the index costs as much as walking this many cells. Only a slide's further steps
// count toward building the index, so a crowded board, where slides are short, never gets one.
constexpr int kStepsPerLookUp = 8;

// What building the index costs, in steps of a walk: one for every few cells, and a fixed price for
// its allocations, which keeps small boards from ever building one.
constexpr int64_t kCellsIndexedPerStep = 8;
constexpr int64_t kStepsToAllocate = 1024;

}  // namespace

std::optional<Cell> IndexedBoard::NearestBit(Cell cell, Direction direction) {
  if (!index_ && far_steps_ > kStepsToAllocate + board_.area() / kCellsIndexedPerStep) BuildIndex();
  return index_ ? LookUpBit(cell, direction) : WalkToBit(cell, direction);
}

std::optional<Cell> IndexedBoard::MakeMove(Move move) {
  if (!board_.Contains(move.from) || !board_.Has(move.from)) return std::nullopt;
  const std::optional<Cell> blocker = NearestBit(move.from, move.direction);
  if (!blocker) return std::nullopt;
  const Cell to = Step(*blocker, Opposite(move.direction));
  if (to == move.from) return std::nullopt;
  Carry(move.from, to);
  return to;
}

void IndexedBoard::Carry(Cell from, Cell to) {
  board_.Clear(from);
  board_.Set(to);
  if (!index_) return;
  index_->by_rows.Erase(RowMajor(from));
  index_->by_rows.Insert(RowMajor(to));
  index_->by_columns.Erase(ColumnMajor(from));
  index_->by_columns.Insert(ColumnMajor(to));
}

std::optional<Cell> IndexedBoard::WalkToBit(Cell cell, Direction direction) {
  int steps = 0;
  do {
    cell = Step(cell, direction);
    ++steps;
  } while (board_.Contains(cell) && !board_.Has(cell));
  if (steps > kStepsPerLookUp) far_steps_ += steps - kStepsPerLookUp;
  return board_.Contains(cell) ? std::optional(cell) : std::nullopt;
}

std::optional<Cell> IndexedBoard::LookUpBit(Cell cell, Direction direction) const {
  const BitTree& tree = IsHorizontal(direction) ? index_->by_rows : index_->by_columns;
  const size_t here = IsHorizontal(direction) ? RowMajor(cell) : ColumnMajor(cell);
  const bool onward = direction == Direction::kEast || direction == Direction::kSouth;
  const std::optional<size_t> there = onward ? tree.After(here) : tree.Before(here);
  if (!there) return std::nullopt;
  // The next number may belong to another row or column. Stepping that far then leaves the board.
  const Cell bit = Step(cell, direction, static_cast<int>(onward ? *there - here : here - *there));
  return board_.Contains(bit) ? std::optional(bit) : std::nullopt;
}

void IndexedBoard::BuildIndex() {
  far_steps_ = 0;
  const size_t tree_bytes = board_.area() / 8 + board_.area() / 8 / 63;
  if (!index_memory_.Grow(2 * tree_bytes)) return;
  index_ = Index{BitTree(board_.area()), BitTree(board_.area())};
  board_.ForEachBit([this](Cell cell) {
    index_->by_rows.Insert(RowMajor(cell));
    index_->by_columns.Insert(ColumnMajor(cell));
  });
}

}  // namespace ice
