#include "common/plan/anneal/site_grid.h"

#include <algorithm>

namespace ice {

SiteGrid::SiteGrid(const Puzzle& puzzle, const Board& hull)
    : SpotLayout(hull), puzzle_(puzzle), hull_(hull), index_(size()) {
  constexpr int64_t kSitesUpFront = 4096;  // A small board then never moves its sites.
  sites_.reserve(kFirstOwnSite + std::min(hull.area(), kSitesUpFront));
  sites_.resize(kOpen);
  for (const bool in_end : {false, true}) {
    for (const bool in_start : {false, true}) sites_.push_back({Timeline(in_start, in_end)});
  }
}

void SiteGrid::FillRow(int y) {
  sites_.reserve(kFirstOwnSite + hull_.area());
  for (int x = 0; x < hull_.width(); ++x) Write(SpotOf({x, y}));
}

uint32_t SiteGrid::StockSiteFor(Cell cell) const {
  if (!hull_.Contains(cell)) return kWall;
  const uint32_t open = kOpen + (puzzle_.start.Has(cell) ? 1 : 0) + (puzzle_.end.Has(cell) ? 2 : 0);
  return open == kOpen && !hull_.Has(cell) ? kWall : open;
}

void SiteGrid::MakeSite(Spot spot) {
  Site site = Read(spot);
  site.spot = spot;
  index_[spot] = sites_.size();
  sites_.push_back(site);
}

}  // namespace ice
