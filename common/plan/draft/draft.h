#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/plan/draft/site_grid.h"
#include "common/plan/draft/timeline.h"

namespace ice {

struct TimedSlide {
  Spot from = 0;
  Spot to = 0;
  Direction direction = Direction::kNorth;
  int tick = 0;

  friend bool operator==(const TimedSlide&, const TimedSlide&) = default;
};

// A plan that need not work yet: any set of timed slides, of which no two share a cell at one tick.
//
// A slide may lack its bit or its blocker, or run through another bit. Each such fault shows as a
// flaw on one cell's timeline, and spreads no further. So an edit costs the length of its slide,
// whatever the size of the board or the plan, and a draft without flaws is a solution.
class Draft {
 public:
  // The arguments must outlive the draft. Call Suspect() for each cell where start and end differ.
  Draft(const Puzzle& puzzle, const Board& hull) : sites_(puzzle, hull) {}

  SiteGrid& sites() { return sites_; }
  int64_t slide_count() const { return slide_count_; }

  // What has been allocated since construction.
  size_t grown_bytes() const { return sites_.site_bytes() + suspects_.capacity() * sizeof(Spot); }

  // Every flawed cell, and some that have been mended since.
  const std::vector<Spot>& suspects() const { return suspects_; }

  // Lists the cell if it is flawed.
  void Suspect(Spot spot);

  // Nothing when the draft has no flaw.
  std::optional<Spot> PickFlawedSpot(QuickRandom& random);

  // The slide that involves `spot` at `tick`; there must be one.
  TimedSlide SlideAt(Spot spot, int tick);

  // Calls `visit(Spot, Role)` for each cell from the origin to the blocker.
  template <typename Visitor>
  void ForEachSpot(const TimedSlide& slide, Visitor visit) const {
    const int step = sites_.StepOf(slide.direction);
    visit(slide.from, kOrigin);
    for (Spot spot = slide.from + step; spot != slide.to; spot += step) visit(spot, kCrossed);
    visit(slide.to, kStop);
    visit(slide.to + step, kBlocker);
  }

  // A slide's cells must be idle at its tick when it is added. Unless the edit is undone, follow
  // either with Inspect(), which lists the new flaws.
  void Add(const TimedSlide& slide) { Toggle(slide, +1); }
  void Remove(const TimedSlide& slide) { Toggle(slide, -1); }
  void Inspect(const TimedSlide& slide);

  // Spreads the slides evenly over the ticks, keeping the order of events on each cell. Edits crowd
  // them against each other and against both ends, which leaves no tick for the slide that would
  // mend a flaw.
  void Respace();

  // In order of time.
  Moves ToMoves();

 private:
  void Toggle(const TimedSlide& slide, int count);
  std::vector<TimedSlide> SlidesInOrder();

  // For each slide, the length of the longest chain that ends with it, in which each slide shares a
  // cell with a later one of the list.
  std::vector<int> ChainLengths(const std::vector<TimedSlide>& slides);

  SiteGrid sites_;
  std::vector<Spot> suspects_;
  int64_t slide_count_ = 0;
};

}  // namespace ice
