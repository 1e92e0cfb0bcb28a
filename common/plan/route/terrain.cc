#include "common/plan/route/terrain.h"

#include <utility>

namespace ice {

Terrain::Terrain(const Puzzle& puzzle, const Board& hull, Board still)
    : puzzle_(puzzle),
      hull_(hull),
      still_(std::move(still)),
      layout_(hull),
      ground_(layout_.size()),
      rim_quota_(puzzle) {}

void Terrain::LayRow(int y) {
  for (int x = 0; x < hull_.width(); ++x) ground_[layout_.SpotOf({x, y})] = GroundAt({x, y});
}

Terrain::Ground Terrain::GroundAt(Cell cell) const {
  if (!hull_.Has(cell)) return Ground::kOutsideHull;
  if (still_.Has(cell)) return Ground::kStill;
  return puzzle_.start.Has(cell) && puzzle_.end.Has(cell) ? Ground::kSettled : Ground::kIce;
}

}  // namespace ice
