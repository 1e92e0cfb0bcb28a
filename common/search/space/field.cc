#include "common/search/space/field.h"

#include <algorithm>

#include "common/base/status_macros.h"
#include "common/proof/find/hull.h"
#include "common/proof/find/row_bits.h"

namespace ice {
namespace {

constexpr size_t kMaxTableCells = 16;

bool SameSize(const Board& a, const Board& b) {
  return a.width() == b.width() && a.height() == b.height();
}

bool FitsOn(const Board& board, Slide slide) {
  return board.Contains(slide.from) && board.Contains(slide.to) &&
         (slide.from.x == slide.to.x) != (slide.from.y == slide.to.y);
}

bool FitsOn(const Board& board, const WindowTable& window) {
  return window.cells.size() <= kMaxTableCells &&
         window.viable.size() * Board::kWordBits >= size_t{1} << window.cells.size() &&
         std::ranges::all_of(window.cells, [&](Cell cell) { return board.Contains(cell); });
}

bool FitsOn(const Board& board, const Pruning& pruning) {
  const auto fits = [&](const auto& part) { return FitsOn(board, part); };
  return SameSize(board, pruning.changeable) && std::ranges::all_of(pruning.windows, fits) &&
         (!pruning.slides || std::ranges::all_of(*pruning.slides, fits));
}

Rectangle BoxOf(const Board& changeable, const Board& walls) {
  Extent columns;
  Extent rows;
  for (int y = 0; y < changeable.height(); ++y) {
    const Extent extent = ExtentOf(changeable.Row(y));
    columns = Join(columns, extent);
    if (!extent.empty()) rows = Join(rows, {y, y});
  }
  if (rows.empty()) return {};
  walls.ForEachBit([&](Cell wall) {
    for (const Direction direction : kDirections) {
      const Cell beside = Step(wall, direction);
      if (!changeable.Contains(beside) || !changeable.Has(beside)) continue;
      columns = Join(columns, {wall.x, wall.x});
      rows = Join(rows, {wall.y, wall.y});
    }
  });
  return {columns.first, rows.first, columns.last - columns.first + 1, rows.last - rows.first + 1};
}

}  // namespace

absl::Status CheckSpec(const SearchSpec& spec) {
  const Board& start = spec.puzzle.start;
  ICE_RETURN_IF_ERROR(Board::CheckSize(start.width(), start.height()));
  if (spec.goal == SearchGoal::kCount) return absl::OkStatus();
  if (spec.goal != SearchGoal::kAnyMoves && spec.goal != SearchGoal::kFewestMoves) {
    return absl::InvalidArgumentError("the search has an unknown goal");
  }
  if (!SameSize(start, spec.puzzle.end)) {
    return absl::InvalidArgumentError("the start and the end differ in size");
  }
  if (spec.pruning != nullptr && !FitsOn(start, *spec.pruning)) {
    return absl::InvalidArgumentError("the pruning tables do not fit the board");
  }
  return absl::OkStatus();
}

Field::Field(const SearchSpec& spec)
    : pruning(spec.goal == SearchGoal::kCount ? nullptr : spec.pruning),
      changeable(pruning == nullptr ? Hull(spec.puzzle.start) : pruning->changeable),
      walls(spec.puzzle.start - changeable),
      cells(changeable.CountBits()),
      bits(spec.puzzle.start.CountBits() - walls.CountBits()) {
  if (bits == 0 || bits == cells) {
    changeable = Board(walls.width(), walls.height());
    walls = spec.puzzle.start;
    cells = bits = 0;
  }
  box = BoxOf(changeable, walls);
  if (!tabulated()) pruning = nullptr;
}

bool Field::Admits(const Board& board) const {
  return board - changeable == walls && board.CountBits() == bits + walls.CountBits();
}

}  // namespace ice
