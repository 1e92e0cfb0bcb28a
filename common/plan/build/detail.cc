#include "common/plan/build/detail.h"

#include <ranges>
#include <vector>

#include "common/board/rules.h"
#include "common/plan/build/cell_sets.h"
#include "common/plan/draft/for_each_cell.h"

namespace ice::build {
namespace {

// A small detail is quick to solve, and a large one more often has a solution.
constexpr int kLeastRadius = 7;
constexpr int kMostRadius = 20;

// Where fewer bits than this are near, the planners need the walls and the bits further off.
constexpr int64_t kLeastBits = 40;
constexpr int kRadiusOnABareBoard = 256;

Rectangle AreaAround(Cell flaw, const Board& position, Random& random) {
  const Board free_bits = position & CellsOf(Inset(BoundsOf(position), 1), position);
  const auto within = [&](int radius) {
    return Intersection(Inset({flaw.x, flaw.y, 1, 1}, -radius), BoundsOf(position));
  };
  const bool bare = (free_bits & CellsOf(within(kMostRadius), position)).CountBits() < kLeastBits;
  return within(bare ? kRadiusOnABareBoard : random.Between(kLeastRadius, kMostRadius));
}

}  // namespace

std::optional<Detail> Detail::Cut(const Board& position, const Blueprint& blueprint,
                                  Random& random) {
  const Cell flaw = AnyOf(blueprint.FlawsOf(position).Bits(), random);
  const Rectangle area = AreaAround(flaw, position, random);

  // Cells that would mend a flaw, or that do not matter, come first.
  const Board beside_bits = NeighboursOf(position);
  std::vector<Cell> welcome;
  std::vector<Cell> others;
  ForEachCell(Inset(area, 1), [&](Cell cell) {
    if (position.Has(cell) == position.Has(flaw) || !beside_bits.Has(cell)) return;
    const bool free = blueprint.loose.Has(cell) || blueprint.IsFlawed(cell, position);
    (free ? welcome : others).push_back(cell);
  });
  if (welcome.empty() && others.empty()) return std::nullopt;

  const auto local = [&](Cell cell) { return Cell{cell.x - area.x, cell.y - area.y}; };
  Board end(area.width, area.height);
  ForEachCell(area, [&](Cell cell) {
    if (position.Has(cell)) end.Set(local(cell));
  });
  Board start = end;
  start.Flip(local(flaw));
  start.Flip(local(AnyOf(welcome.empty() ? others : welcome, random)));
  return Detail{{std::move(start), std::move(end)}, {area.x, area.y}};
}

void Detail::Undo(const Moves& solution, Front& front) const {
  Board board = puzzle.start;
  std::vector<Slide> slides;
  for (const Move move : solution) {
    slides.push_back({corner + move.from, corner + *MakeMove(board, move)});
  }
  for (const Slide slide : std::views::reverse(slides)) front.Shift(slide.to, slide.from);
}

}  // namespace ice::build
