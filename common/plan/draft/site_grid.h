#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/board/board.h"
#include "common/plan/draft/timeline.h"
#include "common/plan/draft/zeroed_array.h"

namespace ice {

// A cell as one number, so that a step in any direction is one addition.
using Spot = int32_t;

// All that the annealer keeps for one cell.
struct Site {
  Timeline timeline;
  float recent_blame = 0;  // See Blame.
  float lasting_blame = 0;
  Spot spot = 0;
  bool listed = false;  // Among the draft's suspects.
  uint8_t depth = 0;    // Scratch for Draft::Respace.
};

// A Site for each cell of a board, with walls around the board and outside the hull.
//
// Cells that have never been written share a few stock sites, so time and memory follow the work
// done: 56 bytes for each cell that a slide has involved, and an index of four bytes per cell that
// is filled in as it is read.
class SiteGrid {
 public:
  // The arguments must outlive the grid.
  SiteGrid(const Puzzle& puzzle, const Board& hull);

  static size_t IndexBytes(const Board& board) { return SpotCount(board) * sizeof(uint32_t); }

  // Counts the old array too, which lives on for a moment while a larger one is filled.
  size_t site_bytes() const { return (sites_.capacity() + sites_.size()) * sizeof(Site); }

  // `cell` is on the board or next to it.
  Spot SpotOf(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
  Cell CellOf(Spot spot) const { return {spot % stride_ - 1, spot / stride_ - 1}; }
  int StepOf(Direction direction) const { return steps_[static_cast<int>(direction)]; }

  // Whether the cell is in an outermost row or column.
  bool OnRim(Cell cell) const {
    return cell.x == 0 || cell.y == 0 || cell.x == hull_.width() - 1 ||
           cell.y == hull_.height() - 1;
  }

  // A reference lasts until the next Write().
  const Site& Read(Spot spot) { return sites_[IndexOf(spot)]; }

  Site& Write(Spot spot) {
    if (index_[spot] < kFirstOwnSite) [[unlikely]] {
      MakeSite(spot);
    }
    return sites_[index_[spot]];
  }

  std::span<Site> written_sites() { return std::span(sites_).subspan(kFirstOwnSite); }

 private:
  // The stock sites. An open cell's is kOpen, plus 1 if it is in the start and 2 if in the end.
  static constexpr uint32_t kUnread = 0;
  static constexpr uint32_t kWall = 1;
  static constexpr uint32_t kOpen = 2;
  static constexpr uint32_t kFirstOwnSite = kOpen + 4;

  static size_t SpotCount(const Board& board) {
    return static_cast<size_t>(board.width() + 2) * (board.height() + 2);
  }

  uint32_t IndexOf(Spot spot) {
    if (index_[spot] == kUnread) [[unlikely]] {
      index_[spot] = StockSiteFor(CellOf(spot));
    }
    return index_[spot];
  }

  uint32_t StockSiteFor(Cell cell) const;
  void MakeSite(Spot spot);

  const Puzzle& puzzle_;
  const Board& hull_;
  const int stride_;
  const std::array<int, 4> steps_;
  ZeroedArray<uint32_t> index_;
  std::vector<Site> sites_;
};

}  // namespace ice
