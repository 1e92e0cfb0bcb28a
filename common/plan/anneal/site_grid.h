#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/board/board.h"
#include "common/plan/anneal/timeline.h"
#include "common/plan/draft/spot.h"
#include "common/plan/draft/zeroed_array.h"

namespace ice {

// The recent or the lasting part of a cell's blame, in the form in which Blame stores it.
struct StoredBlame {
  float units = 0;
  uint32_t era = 0;
};

// All that the annealer keeps for one cell. It is unrelated to the builder's site.
struct alignas(64) Site {
  Timeline timeline;
  StoredBlame recent_blame = {};
  StoredBlame lasting_blame = {};
  Spot spot = 0;
  bool listed = false;  // Among the draft's suspects.
  uint8_t depth = 0;    // The longest chain of slides so far, while TickDraft::Respace() runs.
};

// A Site for each cell of a board, with walls around the board and outside the hull.
//
// Cells that have never been written share a few stock sites, so time and memory follow the work
// done: 64 bytes for each cell that a slide has involved, and an index of four bytes per cell that
// is filled in as it is read.
//
// Once every row has been filled, threads may use different cells at the same time.
class SiteGrid : public SpotLayout {
 public:
  // The arguments must outlive the grid.
  SiteGrid(const Puzzle& puzzle, const Board& hull);

  static size_t IndexBytes(const Board& board) {
    return SpotLayout(board).size() * sizeof(uint32_t);
  }

  // Gives each cell of the row its own site at once.
  void FillRow(int y);

  // Counts the old array too, which lives on for a moment while a larger one is filled.
  size_t site_bytes() const { return (sites_.capacity() + sites_.size()) * sizeof(Site); }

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
  ZeroedArray<uint32_t> index_;
  std::vector<Site> sites_;
};

}  // namespace ice
