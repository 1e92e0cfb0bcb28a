#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "common/board/board.h"
#include "common/plan/timeline.h"
#include "common/plan/zeroed_array.h"

namespace ice {

// All that the annealer keeps for one cell.
struct Site {
  Timeline timeline;
  float recent_blame = 0;  // See Blame.
  float lasting_blame = 0;
  bool listed = false;  // Among the draft's suspects.
  uint8_t depth = 0;    // Scratch for Draft::Respace.
};

// A Site for each cell of a board, and walls for the cells around it and outside the hull.
//
// Sites are made a small tile at a time, when first looked at, and all tiles of plain ice share one
// until they are written. So time and memory follow the work done, not the area: half a byte per
// cell, and 56 for each cell near a slide.
class SiteGrid {
 public:
  // The arguments must outlive the grid.
  SiteGrid(const Puzzle& puzzle, const Board& hull);

  // What a grid takes before any site is made.
  static size_t BaseBytes(const Board& board);
  size_t site_bytes() const { return tiles_.size() * (sizeof(Tile) + 4 * sizeof(void*)); }

  // `cell` is on the board or next to it. References stay valid, but one from Read() may miss later
  // writes.
  const Site& Read(Cell cell) {
    Tile*& tile = directory_[TileOf(cell)];
    if (tile == nullptr) [[unlikely]] {
      tile = IsPlainIce(cell) ? &plain_ice_ : MakeTile(cell);
    }
    return tile->sites[PlaceOf(cell)];
  }

  Site& Write(Cell cell) {
    Tile*& tile = directory_[TileOf(cell)];
    if (tile == nullptr || tile == &plain_ice_) [[unlikely]] {
      tile = MakeTile(cell);
    }
    return tile->sites[PlaceOf(cell)];
  }

  // Calls `visit(Cell, Site&)` for at least every site that has been written.
  template <typename Visitor>
  void ForEachSite(Visitor visit) {
    for (size_t i = 0, count = tiles_.size(); i < count; ++i) {
      Tile& tile = *tiles_[i];
      for (int place = 0; place < kTileSide * kTileSide; ++place) {
        visit(Cell{tile.corner.x + place % kTileSide, tile.corner.y + place / kTileSide},
              tile.sites[place]);
      }
    }
  }

 private:
  static constexpr int kTileSide = 4;

  struct Tile {
    std::array<Site, kTileSide * kTileSide> sites;
    Cell corner;
  };

  // The directory has a margin of one tile on each side.
  static size_t TileIndex(int coordinate) {
    return static_cast<unsigned>(coordinate + kTileSide) / kTileSide;
  }
  static size_t TilesAlong(int side) { return TileIndex(side) + 1; }
  static Cell CornerOf(Cell cell) { return {cell.x & -kTileSide, cell.y & -kTileSide}; }
  static int PlaceOf(Cell cell) {
    return (cell.y & (kTileSide - 1)) * kTileSide + (cell.x & (kTileSide - 1));
  }
  size_t TileOf(Cell cell) const { return TileIndex(cell.y) * tiles_per_row_ + TileIndex(cell.x); }

  // The tile around `cell`, with one bit for each place.
  static unsigned PatternOf(const Board& board, Cell cell);
  bool IsPlainIce(Cell cell) const;
  Tile* MakeTile(Cell cell);

  const Puzzle& puzzle_;
  const Board& hull_;
  const size_t tiles_per_row_;
  ZeroedArray<Tile*> directory_;
  std::vector<std::unique_ptr<Tile>> tiles_;
  Tile plain_ice_;
};

}  // namespace ice
