#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "common/base/random.h"
#include "common/board/move.h"
#include "common/plan/draft/zeroed_array.h"
#include "common/plan/route/event.h"
#include "common/plan/route/flaw_costs.h"
#include "common/plan/route/terrain.h"

namespace ice {

// One pause of one cell, until that cell's next edit.
struct PauseAt {
  Spot spot = 0;
  int closer = 0;  // An index into the cell's events.
};

// A draft of any depth: slides at any moments, and for each cell a sorted list of its events.
//
// As in TickDraft, a slide may lack its bit or its blocker, which shows as a flaw on one cell, and
// a draft without flaws is a solution. Edits can be undone until they are committed.
//
// Costs 7 bytes per cell, and 64 or more for each cell that a slide has involved.
class MomentDraft {
 public:
  // The arguments must outlive the draft. Call OpenRow() for each row, once it has been laid.
  MomentDraft(const Terrain& terrain, const FlawCosts& costs);

  static constexpr size_t kBytesPerCell = sizeof(uint32_t) + sizeof(uint16_t) + sizeof(bool);

  void OpenRow(int y);

  int64_t flaws() const { return flaws_; }
  int64_t slide_count() const { return slide_count_; }
  int64_t cells_edited() const { return cells_edited_; }
  size_t grown_bytes() const;

  // The start, the slides that involve the cell, and the end. Valid until the next edit.
  const Event* EventsOf(Spot spot) const { return lists_[list_of_[spot]].data(); }
  const MomentSlide& SlideOf(SlideId id) const { return slides_[id]; }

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

  bool EverHasBit(Spot spot) const { return uses_of_bit_[spot] != 0; }
  bool MayBeFlawed(Spot spot) const { return listed_[spot]; }

  // Whether the slide would take a bit that an outermost line cannot spare.
  bool WouldOverdraw(Spot from, Direction direction) const {
    return terrain_.LeavesRim(from, direction) && rim_quota_.Left(direction) <= 0;
  }
  bool IsOverdrawn() const { return rim_quota_.IsOverdrawn(); }

  // What removing the event that closes `at` would change on its cell.
  int FlawsWithout(PauseAt at) const;
  float CostWithout(PauseAt at) const;

  std::optional<PauseAt> PickFlaw(QuickRandom& random);
  std::optional<PauseAt> PickFlawOn(Spot spot, QuickRandom& random) const;

  // The cell of the nearest flaw of the other kind. It looks at every flaw.
  std::optional<Spot> NearestCounterpart(PauseAt flaw) const;

  void Add(const MomentSlide& slide);
  void Remove(SlideId id);  // Does nothing if it is gone already.

  // Since the last commit.
  size_t edits() const { return edits_.size(); }
  float cost_change() const { return cost_change_; }
  std::span<const Spot> newly_flawed() const { return newly_flawed_; }

  void UndoAllBut(size_t edits);
  void Commit();

  // Moves a random slide to another moment that keeps every flaw as it is. Only after a commit.
  void RetimeAny(QuickRandom& random);

  // In order of time.
  Moves ToMoves() const;

 private:
  using Events = absl::InlinedVector<Event, 7>;

  struct Edit {
    MomentSlide slide;
    SlideId id;
    bool added;
  };

  bool Exists(SlideId id) const { return slides_[id].from != slides_[id].to; }
  Events& Write(Spot spot);
  void Suspect(Spot spot);
  void Enter(SlideId id, const MomentSlide& slide);
  void Strike(SlideId id);
  void Count(const MomentSlide& slide, int change);
  void Account(PauseAt at, int sign);
  Span LeewayOf(SlideId id) const;

  // Calls `visit(Spot, Role)` for the slide's cells, less a still blocker, which needs no record.
  template <typename Visitor>
  void ForEachEvent(const MomentSlide& slide, Visitor visit) const;

  const Terrain& terrain_;
  const FlawCosts& costs_;

  // Cells that no slide has involved share the first four lists, by their start and end.
  ZeroedArray<uint32_t> list_of_;
  std::vector<Events> lists_;
  ZeroedArray<uint16_t> uses_of_bit_;

  std::vector<MomentSlide> slides_;
  std::vector<SlideId> spare_ids_;
  RimQuota rim_quota_;

  ZeroedArray<bool> listed_;
  std::vector<Spot> suspects_;  // Every flawed cell, and some that have been mended since.

  std::vector<Edit> edits_;
  std::vector<Spot> newly_flawed_;
  float cost_change_ = 0;

  int64_t flaws_ = 0;
  int64_t slide_count_ = 0;
  int64_t event_count_ = 0;
  int64_t cells_edited_ = 0;
};

}  // namespace ice
