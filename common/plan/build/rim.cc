#include "common/plan/build/rim.h"

#include <ranges>
#include <utility>
#include <variant>
#include <vector>

#include "common/board/rules.h"
#include "common/plan/build/cell_sets.h"
#include "common/proof/find/line.h"

namespace ice::build {
namespace {

Cell CellAt(Rectangle line, int place) {
  return line.height == 1 ? Cell{line.x + place, line.y} : Cell{line.x, line.y + place};
}

// The line as a board of one row.
Board CutOut(const Board& board, Rectangle line) {
  Board row(line.width * line.height, 1);
  for (int place = 0; place < row.width(); ++place) {
    if (board.Has(CellAt(line, place))) row.Set({place, 0});
  }
  return row;
}

// The lengths of the runs of empty cells: one before each bit, and one after the last.
std::vector<int> GapsOf(const Board& row) {
  std::vector<int> gaps = {0};
  for (int x = 0; x < row.width(); ++x) {
    if (row.Has({x, 0})) {
      gaps.push_back(0);
    } else {
      ++gaps.back();
    }
  }
  return gaps;
}

// Gaps keep their order and merge, and the outer two stay outside. So each gap of `end` takes the
// next gaps of `start` while they fit, and the rest of it is filled with bits.
std::optional<Board> Refilled(const Board& start, Board end) {
  const std::vector<int> have = GapsOf(start);
  std::vector<int> room = GapsOf(end);
  room.front() -= have.front();
  room.back() -= have.back();
  if (room.front() < 0 || room.back() < 0) return std::nullopt;

  size_t next = 1;
  int x = have.front();
  for (const int cells : room) {
    const int gap_end = x + cells;
    for (; next + 1 < have.size() && x + have[next] <= gap_end; ++next) x += have[next];
    for (; x < gap_end; ++x) end.Set({x, 0});
    ++x;
  }
  if (next + 1 < have.size()) return std::nullopt;
  return end;
}

}  // namespace

std::optional<Blueprint> RefillRim(const Board& start, const Board& position, Rectangle line) {
  Blueprint blueprint = Blueprint::Outside(Inset(BoundsOf(start), 1), position);
  const Puzzle row = {CutOut(start, line), CutOut(position, line)};
  if ((row.end - row.start).CountBits() == 0) return blueprint;
  const std::optional<Board> refilled = Refilled(row.start, row.end);
  if (!refilled) return std::nullopt;
  refilled->ForEachBit([&](Cell cell) { blueprint.bits.Set(CellAt(line, cell.x)); });
  return blueprint;
}

bool SlideRim(const Board& start, Front& front, Rectangle line, MemoryBudget& memory) {
  Puzzle row = {CutOut(start, line), CutOut(front.board(), line)};
  if ((row.end - row.start).CountBits() == 0) return true;
  MemoryClaim claim(memory);
  const auto solution = SolveLine(row, /*copies=*/1, claim);
  if (!solution.ok() || !std::holds_alternative<Moves>(*solution)) return false;
  std::vector<Slide> slides;
  for (const Move move : std::get<Moves>(*solution)) {
    slides.push_back({CellAt(line, move.from.x), CellAt(line, MakeMove(row.start, move)->x)});
  }
  for (const Slide slide : std::views::reverse(slides)) front.Shift(slide.to, slide.from);
  return true;
}

}  // namespace ice::build
