#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/plan/anneal/record_grid.h"
#include "common/plan/anneal/timeline.h"

namespace ice {

// A draft, which is a plan that need not work yet, whose slides happen at ticks. No two of them
// share a cell at one tick.
//
// A slide may lack its bit or its blocker, or run through another bit. Each such fault shows as a
// flaw on one cell's timeline, and spreads no further. So an edit costs the length of its slide,
// whatever the size of the board or the plan, and a draft without flaws is a solution.
//
// The slides are stored in a RecordGrid, and this is one thread's view of them: it reads and edits
// only the cells of its zone.
class TickDraft {
 public:
  // The records must outlive the draft.
  explicit TickDraft(RecordGrid& records) : records_(records) {}

  // `suspects` are the cells of the zone that are marked as listed, which every flawed one is.
  void Enter(Rectangle zone, std::vector<Spot> suspects) {
    zone_ = zone;
    suspects_ = std::move(suspects);
  }

  // Returns the flawed cells of the zone, which stay listed.
  std::vector<Spot> Leave();

  RecordGrid& records() { return records_; }
  Rectangle zone() const { return zone_; }

  // The slides added through this view, less those removed.
  int64_t slide_count() const { return slide_count_; }

  // The last cell of the zone in a direction from one of its cells.
  Spot EdgeFrom(Spot spot, Direction direction) const {
    const Cell cell = records_.CellOf(spot);
    const std::array<int, 4> room = {cell.y - zone_.y, zone_.x + zone_.width - 1 - cell.x,
                                     zone_.y + zone_.height - 1 - cell.y, cell.x - zone_.x};
    return spot + room[static_cast<int>(direction)] * records_.StepOf(direction);
  }

  // Every flawed cell of the zone, and some that have been mended since.
  const std::vector<Spot>& suspects() const { return suspects_; }

  // Lists the cell if it is flawed.
  void Suspect(Spot spot);

  // Nothing when the zone has no flaw.
  std::optional<Spot> PickFlawedSpot(QuickRandom& random);

  // The slide that involves `spot` at `tick`; there must be one. Nothing if it leaves the zone.
  std::optional<TickSlide> SlideAt(Spot spot, int tick);

  // A slide's cells must be idle at its tick when it is added. Unless the edit is undone, follow
  // either with Inspect(), which lists the new flaws.
  void Add(const TickSlide& slide) { Toggle(slide, +1); }
  void Remove(const TickSlide& slide) { Toggle(slide, -1); }
  void Inspect(const TickSlide& slide);

  // The rest need the whole board as the zone.

  // Spreads the slides evenly over the ticks, keeping the order of events on each cell. Edits crowd
  // them against each other and against both ends, which leaves no tick for the slide that would
  // mend a flaw. Returns the number of slides.
  int64_t Respace();

  // In order of time.
  Moves ToMoves();

 private:
  void Toggle(const TickSlide& slide, int count);
  std::vector<TickSlide> SlidesInOrder();

  // For each slide, the length of the longest chain that ends with it, in which each slide shares a
  // cell with a later one of the list.
  std::vector<int> ChainLengths(const std::vector<TickSlide>& slides);

  RecordGrid& records_;
  Rectangle zone_;
  std::vector<Spot> suspects_;
  int64_t slide_count_ = 0;
};

}  // namespace ice
