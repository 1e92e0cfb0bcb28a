#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/plan/draft/spot.h"

namespace ice {

// Hands out rectangles of a board to work on, with the flawed cells in them.
//
// A region is made of square tiles. It grows from the flawed tile that has waited longest, until it
// has enough flaws, and keeps one tile away from every other region that is out. So regions are
// small while flaws are everywhere, and large once the last few must find each other. Their edges
// differ each time, so that any short slide can be made sooner or later.
//
// A tile that must wait for a region next to it keeps its other neighbours from being handed out.
// Otherwise the tiles between two regions would be passed over for as long as those take turns.
//
// Not thread-safe.
class Regions {
 public:
  struct Region {
    Rectangle tiles;
    Rectangle cells;
    int64_t flaws = 0;  // When it was taken.
    std::vector<Spot> suspects = {};
  };

  Regions(const Board& board, int tile_side);

  void AddFlaw(Spot spot);

  // Those of regions that are out count as they were when taken.
  int64_t flaws() const { return flaws_; }

  // Nothing when every flaw is in or next to a region that is out.
  std::optional<Region> Take(int64_t enough_flaws, QuickRandom& random);

  // For an edit of the whole board.
  bool AllAreIn() const { return out_ == 0; }

  // Its suspects are the flaws that it has now.
  void GiveBack(const Region& region);

 private:
  struct Tile {
    std::vector<Spot> flaws;
    int visits = 0;
    int claims = 0;           // The regions that are out and cover or touch it.
    int64_t reserved_in = 0;  // The last call of Take() that kept it free for a neighbour.
  };

  struct Waiting {
    Cell tile;
    int visits;  // The entry is out of date if the tile has had more.
  };

  Tile& At(Cell tile) { return tiles_[tile.y * tile_columns_ + tile.x]; }
  Rectangle WithNeighbours(Rectangle tiles) const;
  void Claim(Rectangle tiles, int change);
  bool IsFree(Rectangle tiles);
  int64_t FlawsIn(Rectangle tiles);
  std::optional<Cell> PickFirstTile();
  Rectangle Grow(Cell first, int64_t enough_flaws, QuickRandom& random);

  const Board& board_;
  const SpotLayout layout_;
  const int tile_side_;
  const int tile_columns_;
  const int tile_rows_;
  std::vector<Tile> tiles_;
  std::deque<Waiting> waiting_;
  int out_ = 0;
  int64_t takes_ = 0;
  int64_t flaws_ = 0;
};

}  // namespace ice
