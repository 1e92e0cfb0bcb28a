#include "common/plan/site_grid.h"

#include <algorithm>

namespace ice {

SiteGrid::SiteGrid(const Puzzle& puzzle, const Board& hull)
    : puzzle_(puzzle),
      hull_(hull),
      tiles_per_row_(TilesAlong(hull.width())),
      directory_(tiles_per_row_ * TilesAlong(hull.height())) {
  plain_ice_.sites.fill({.timeline = Timeline(false, false)});
}

size_t SiteGrid::BaseBytes(const Board& board) {
  return TilesAlong(board.width()) * TilesAlong(board.height()) * sizeof(void*);
}

unsigned SiteGrid::PatternOf(const Board& board, Cell cell) {
  const Cell corner = CornerOf(cell);
  if (!board.Contains(corner)) return 0;
  unsigned pattern = 0;
  for (int row = 0; row < std::min(kTileSide, board.height() - corner.y); ++row) {
    const uint64_t word = board.Row(corner.y + row)[corner.x / Board::kWordBits];
    pattern |= (word >> (corner.x % Board::kWordBits) & ((1U << kTileSide) - 1))
               << (row * kTileSide);
  }
  return pattern;
}

bool SiteGrid::IsPlainIce(Cell cell) const {
  constexpr unsigned kWholeTile = (1U << (kTileSide * kTileSide)) - 1;
  return PatternOf(puzzle_.start, cell) == 0 && PatternOf(puzzle_.end, cell) == 0 &&
         PatternOf(hull_, cell) == kWholeTile;
}

SiteGrid::Tile* SiteGrid::MakeTile(Cell cell) {
  Tile& tile = *tiles_.emplace_back(std::make_unique<Tile>());
  tile.corner = CornerOf(cell);
  const unsigned start = PatternOf(puzzle_.start, cell);
  const unsigned end = PatternOf(puzzle_.end, cell);
  for (unsigned open = PatternOf(hull_, cell) | start | end; open != 0; open &= open - 1) {
    const int place = std::countr_zero(open);
    tile.sites[place].timeline = Timeline((start >> place & 1) != 0, (end >> place & 1) != 0);
  }
  return &tile;
}

}  // namespace ice
