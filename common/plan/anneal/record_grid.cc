#include "common/plan/anneal/record_grid.h"

#include <algorithm>

namespace ice {

RecordGrid::RecordGrid(const Puzzle& puzzle, const Board& hull)
    : SpotLayout(hull), puzzle_(puzzle), hull_(hull), index_(size()) {
  constexpr int64_t kRecordsUpFront = 4096;  // A small board then never moves its records.
  records_.reserve(kFirstOwnRecord + std::min(hull.area(), kRecordsUpFront));
  records_.resize(kOpen);
  for (const bool in_end : {false, true}) {
    for (const bool in_start : {false, true}) records_.push_back({Timeline(in_start, in_end)});
  }
}

void RecordGrid::FillRow(int y) {
  records_.reserve(kFirstOwnRecord + hull_.area());
  for (int x = 0; x < hull_.width(); ++x) Write(SpotOf({x, y}));
}

uint32_t RecordGrid::StockRecordFor(Cell cell) const {
  if (!hull_.Contains(cell)) return kWall;
  const uint32_t open = kOpen + (puzzle_.start.Has(cell) ? 1 : 0) + (puzzle_.end.Has(cell) ? 2 : 0);
  return open == kOpen && !hull_.Has(cell) ? kWall : open;
}

void RecordGrid::MakeRecord(Spot spot) {
  CellRecord record = Read(spot);
  record.spot = spot;
  index_[spot] = records_.size();
  records_.push_back(record);
}

}  // namespace ice
