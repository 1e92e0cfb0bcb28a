#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/plan/draft/spot.h"

namespace ice {

// How a draft is divided among its planners.
enum class DraftLayout : uint8_t {
  kWhole,  // One zone for one planner.
  kSplit,  // Many zones, for any number of planners.
};

// Hands out rectangles of a board to work on, with the flawed cells in them.
//
// A zone is made of square tiles. It begins as the flawed tile that has waited longest and those
// around it, and grows until it has enough flaws that could cancel each other. So zones are small
// while flaws are everywhere, and large once the last few must find each other. Their edges differ
// each time, so that any short slide can be made sooner or later.
//
// Zones that are out keep one tile apart. A tile that must wait for one of them keeps the tiles
// around it from being handed out. Otherwise the tiles between two zones would be passed over for
// as long as those take turns.
//
// Not thread-safe.
class Zones {
 public:
  struct Zone {
    Rectangle tiles;
    Rectangle cells;
    int64_t flaws = 0;  // When it was taken.
    std::vector<Spot> suspects = {};
  };

  // `charge_of` gives a flawed cell's surpluses less its shortages.
  Zones(const Board& board, int tile_side, std::function<int(Spot)> charge_of);

  void AddFlaw(Spot spot);

  // The flawed cells. Those of zones that are out count as they were when taken.
  int64_t flaws() const { return flaws_; }

  // Nothing when every flaw is in or near a zone that is out.
  std::optional<Zone> Take(int64_t enough_flaws, QuickRandom& random);

  // For an edit of the whole board.
  bool AllAreIn() const { return out_ == 0; }

  // Its suspects are the flaws that it has now.
  void GiveBack(const Zone& zone);

 private:
  struct Tile {
    std::vector<Spot> flaws;
    int charge = 0;
    int visits = 0;
    int claims = 0;           // The zones that are out and cover or touch it.
    int64_t reserved_in = 0;  // The last call of Take() that kept it free for a neighbour.
  };

  struct Contents {
    int64_t flaws = 0;
    int64_t charge = 0;
    bool claimed = false;
    bool reserved = false;

    bool free() const { return !claimed && !reserved; }
  };

  struct Waiting {
    Cell tile;
    int visits;  // The entry is out of date if the tile has had more.
  };

  Tile& At(Cell tile) { return tiles_[tile.y * tile_columns_ + tile.x]; }
  Rectangle WithNeighbours(Rectangle tiles) const;
  void Claim(Rectangle tiles, int change);
  Contents ContentsOf(Rectangle tiles);
  std::optional<Rectangle> PickFirstTiles();
  Rectangle Grow(Rectangle tiles, int64_t enough_flaws, QuickRandom& random);

  const Board& board_;
  const std::function<int(Spot)> charge_of_;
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
