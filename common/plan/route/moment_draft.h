#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/base/random.h"
#include "common/plan/route/event.h"
#include "common/plan/route/event_grid.h"
#include "common/plan/route/flaw_costs.h"
#include "common/plan/route/terrain.h"

namespace ice {

// One pause of one cell, until that cell's next edit.
struct PauseAt {
  Spot spot = 0;
  int closer = 0;  // The index among the cell's events of the one that ends the pause.
};

// A draft of any depth: its slides happen at moments, of which there are so many that another slide
// nearly always fits between two.
//
// As in a TickDraft, a slide may lack its bit or its blocker, which shows as a flaw on one cell,
// and a draft without flaws is a solution. Edits can be undone until they are committed.
//
// The slides are stored in an EventGrid, and this is one thread's view of them: it edits only the
// slides that lie within its zone.
class MomentDraft {
 public:
  // The arguments must outlive the draft.
  MomentDraft(const Terrain& terrain, EventGrid& grid, const FlawCosts& costs)
      : terrain_(terrain), grid_(grid), costs_(costs) {}

  // `suspects` are the cells of the zone that are marked as listed, which every flawed one is.
  void Enter(Rectangle zone, std::vector<Spot> suspects);

  // Returns the flawed cells of the zone, which stay listed.
  std::vector<Spot> Leave();

  Rectangle zone() const { return zone_; }
  int64_t flaws() const { return flaws_; }

  // The zone's surpluses less its shortages, which no edit changes.
  int64_t charge() const { return charge_; }

  // The slides added through this view, less those removed.
  int64_t slide_count() const { return slide_count_; }
  int64_t cells_edited() const { return cells_edited_; }
  size_t grown_bytes() const;

  const Event* EventsOf(Spot spot) const { return grid_.EventsOf(spot); }
  const MomentSlide& SlideOf(SlideId id) const { return grid_.slide(id); }

  // Whether `id` names a slide, and that lies within the zone.
  bool MayEdit(SlideId id) const;

  MomentPause Get(PauseAt at) const {
    const Event* closer = EventsOf(at.spot) + at.closer;
    return {closer[-1], closer[0]};
  }

  // The pause that the slide's event closes, or that it would fall into.
  PauseAt Find(Spot spot, Moment moment, SlideId id = kNoSlide) const {
    const Event* events = EventsOf(spot);
    PauseAt at = {spot, 1};
    while (events[at.closer] < Event(moment, id, kCrossed)) ++at.closer;
    return at;
  }

  bool EverHasBit(Spot spot) const { return grid_.EverHasBit(spot); }
  bool MayBeFlawed(Spot spot) const { return grid_.listed(spot); }

  // Whether the slide would take a bit that a line of the rim cannot spare.
  bool WouldOverdraw(Spot from, Direction direction) const {
    return terrain_.LeavesRim(from, direction) && grid_.rim_quota().Left(direction) <= 0;
  }

  // Whether the edits since the last commit have taken such a bit.
  bool HasOverdrawn() const;

  // What removing the event that closes `at` would change on its cell.
  int FlawsWithout(PauseAt at) const;
  float CostWithout(PauseAt at) const;

  // Nothing when the zone, or the cell, has no flaw.
  std::optional<PauseAt> PickFlaw(QuickRandom& random);
  std::optional<PauseAt> PickFlawOn(Spot spot, QuickRandom& random) const;

  // kNoSlide when none involves the cell.
  SlideId PickSlideOn(Spot spot, QuickRandom& random) const;

  // The cell of the nearest flaw of the other kind. It looks at every flaw.
  std::optional<Spot> NearestCounterpart(PauseAt flaw) const;

  void Add(const MomentSlide& slide);
  void Remove(SlideId id);  // Does nothing if it is gone already.

  // Those that leave the cell or stop on it, if they lie within the zone.
  void RemoveSlidesEndingOn(Spot spot);

  // Since the last commit.
  size_t edits() const { return edits_.size(); }
  float cost_change() const { return cost_change_; }
  std::span<const Spot> newly_flawed() const { return newly_flawed_; }

  void UndoAllBut(size_t edits);
  void Commit();

  // Moves a slide to a random moment that keeps every flaw as it is. Only after a commit.
  void Retime(SlideId id, QuickRandom& random);

  // Gives each slide the moment that its place in its longest chain suggests, and leaves room in
  // flawed pauses. Paths crowd their slides toward the start and the end, where few blockers are to
  // be had. Keeps every flaw as it is. Only after a commit, with the whole board as the zone.
  void Respace(QuickRandom& random);

 private:
  struct Edit {
    MomentSlide slide;
    SlideId id;
    bool added;
  };

  int FlawsOn(Spot spot) const;
  void Suspect(Spot spot);
  void Insert(SlideId id, const MomentSlide& slide);
  void Erase(SlideId id);
  void Count(const MomentSlide& slide, int change);
  void Account(PauseAt at, int sign);
  Span LeewayOf(SlideId id) const;
  void MoveTo(SlideId id, Moment moment);

  // For each slide id, the length of the longest chain of slides that must come before it, for a
  // `step` of -1, or after it, for +1. `ids` lists each slide after all those of its chains.
  std::vector<float> ChainLengths(std::span<const SlideId> ids, int step, QuickRandom& random);

  // Calls `visit(Spot, Role)` for the slide's cells, less a still blocker, which needs no event.
  template <typename Visitor>
  void ForEachEvent(const MomentSlide& slide, Visitor visit) const;

  const Terrain& terrain_;
  EventGrid& grid_;
  const FlawCosts& costs_;
  EventGrid::Supply supply_;

  Rectangle zone_;
  std::vector<Spot> suspects_;  // Every flawed cell, and some that have been mended since.

  std::vector<Edit> edits_;
  std::vector<Spot> newly_flawed_;
  float cost_change_ = 0;
  std::array<int, kDirections.size()> taken_from_rim_ = {};

  int64_t flaws_ = 0;
  int64_t charge_ = 0;
  int64_t slide_count_ = 0;
  int64_t cells_edited_ = 0;
};

}  // namespace ice
