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

// All that the annealer keeps for one cell.
struct alignas(64) CellRecord {
  Timeline timeline;
  StoredBlame recent_blame = {};
  StoredBlame lasting_blame = {};
  Spot spot = 0;
  bool listed = false;  // Among the draft's suspects.
  uint8_t depth = 0;    // The longest chain of slides so far, while TickDraft::Respace() runs.
};

// A CellRecord for each cell of a board, with walls around the board and outside the hull.
//
// Cells that have never been written share a few stock records, so time and memory follow the work
// done: 64 bytes for each cell that a slide has involved, and an index of four bytes per cell that
// is filled in as it is read.
//
// Once every row has been filled, threads may use different cells at the same time.
class RecordGrid : public SpotLayout {
 public:
  // The arguments must outlive the grid.
  RecordGrid(const Puzzle& puzzle, const Board& hull);

  static size_t IndexBytes(const Board& board) {
    return SpotLayout(board).size() * sizeof(uint32_t);
  }

  // Gives each cell of the row its own record at once.
  void FillRow(int y);

  // Counts the old array too, which lives on for a moment while a larger one is filled.
  size_t record_bytes() const {
    return (records_.capacity() + records_.size()) * sizeof(CellRecord);
  }

  // A reference lasts until the next Write().
  const CellRecord& Read(Spot spot) { return records_[IndexOf(spot)]; }

  CellRecord& Write(Spot spot) {
    if (index_[spot] < kFirstOwnRecord) [[unlikely]] {
      MakeRecord(spot);
    }
    return records_[index_[spot]];
  }

  std::span<CellRecord> written_records() { return std::span(records_).subspan(kFirstOwnRecord); }

 private:
  // The stock records. An open cell's is kOpen, plus 1 if it is in the start and 2 if in the end.
  static constexpr uint32_t kUnread = 0;
  static constexpr uint32_t kWall = 1;
  static constexpr uint32_t kOpen = 2;
  static constexpr uint32_t kFirstOwnRecord = kOpen + 4;

  uint32_t IndexOf(Spot spot) {
    if (index_[spot] == kUnread) [[unlikely]] {
      index_[spot] = StockRecordFor(CellOf(spot));
    }
    return index_[spot];
  }

  uint32_t StockRecordFor(Cell cell) const;
  void MakeRecord(Spot spot);

  const Puzzle& puzzle_;
  const Board& hull_;
  ZeroedArray<uint32_t> index_;
  std::vector<CellRecord> records_;
};

}  // namespace ice
