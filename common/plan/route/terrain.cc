#include "common/plan/route/terrain.h"

#include <utility>

#include "common/plan/draft/for_each_cell.h"

namespace ice {
namespace {

// Calls `visit(Cell)` for the cells of the board that are just outside a side of the zone.
template <typename Visitor>
void ForEachCellAround(Rectangle zone, const Board& board, Visitor visit) {
  const auto [x, y, width, height] = zone;
  for (const Rectangle line :
       {Rectangle{x, y - 1, width, 1}, Rectangle{x, y + height, width, 1},
        Rectangle{x - 1, y, 1, height}, Rectangle{x + width, y, 1, height}}) {
    if (board.Contains({line.x, line.y})) ForEachCell(line, visit);
  }
}

}  // namespace

Terrain::Terrain(const Puzzle& puzzle, const Board& hull, Board still)
    : puzzle_(puzzle),
      hull_(hull),
      still_(std::move(still)),
      layout_(hull),
      ground_(layout_.size()),
      rim_quota_(puzzle),
      density_(static_cast<float>(puzzle.start.CountBits() - still_.CountBits()) /
               puzzle.start.area()) {}

void Terrain::LayRow(int y) {
  for (int x = 0; x < hull_.width(); ++x) ground_[layout_.SpotOf({x, y})] = GroundAt({x, y});
}

void Terrain::Fence(Rectangle zone) {
  ForEachCellAround(zone, hull_,
                    [&](Cell cell) { ground_[layout_.SpotOf(cell)] = Ground::kOutOfPlay; });
}

void Terrain::Unfence(Rectangle zone) {
  ForEachCellAround(zone, hull_,
                    [&](Cell cell) { ground_[layout_.SpotOf(cell)] = GroundAt(cell); });
}

Terrain::Ground Terrain::GroundAt(Cell cell) const {
  if (!hull_.Has(cell)) return Ground::kOutOfPlay;
  if (still_.Has(cell)) return Ground::kStill;
  return puzzle_.start.Has(cell) && puzzle_.end.Has(cell) ? Ground::kSettled : Ground::kIce;
}

}  // namespace ice
