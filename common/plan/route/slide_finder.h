#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "common/base/random.h"
#include "common/plan/route/moment_draft.h"
#include "common/plan/route/route_settings.h"

namespace ice {

// Finds the slides that could leave a cell, or stop on it, and all the moments at which each could.
//
// It walks along the line once, and narrows the moments at which the way is clear. So it misses no
// blocker, however briefly that stands. It reports to a `Listener`:
//
//   // For a slide that the draft allows.
//   void Slide(Spot other_end, Span when);
//
//   // For one whose blocker is missing. The second is called only if the first says yes.
//   bool WantsWish(Spot blocker);
//   void Wish(Spot other_end, Span when, Spot blocker);
//
// Defined in this header so that it inlines into the search.
class SlideFinder {
 public:
  // The arguments must outlive the finder.
  SlideFinder(const Terrain& terrain, const MomentDraft& draft, const RouteSettings& settings,
              QuickRandom& random)
      : terrain_(terrain), draft_(draft), settings_(settings), random_(random) {}

  int64_t cells_scanned() const { return cells_scanned_; }

  // The path will cancel `flaw` and the flaw on `goal`. So during those two pauses their cells
  // count as empty: they are no blockers, and are not in the way.
  void Begin(PauseAt flaw, std::optional<Spot> goal, bool wishes) {
    carried_ = flaw;
    goal_ = goal;
    wishes_ = wishes;
  }

  template <typename Listener>
  void From(Spot origin, Direction direction, Span when, Listener& listener) {
    if (draft_.WouldOverdraw(origin, direction)) return;
    const int step = terrain_.layout().StepOf(direction);
    Spans clear(when);
    for (Spot stop = origin + step; terrain_.IsIce(stop) && clear.size > 0; stop += step) {
      ++cells_scanned_;
      const Spot blocker = stop + step;
      if (draft_.EverHasBit(blocker) && terrain_.CanBlock(blocker)) {
        for (const Span span : While(blocker, true, clear)) listener.Slide(stop, span);
      }
      if (wishes_ && terrain_.IsIce(blocker) && random_.Chance(WishOdds(stop, direction)) &&
          listener.WantsWish(blocker)) {
        listener.Wish(stop, clear.spans[random_.Below(clear.size)], blocker);
      }
      if (draft_.EverHasBit(stop)) clear = While(stop, false, clear);
    }
  }

  template <typename Listener>
  void To(Spot stop, Direction direction, Span when, Listener& listener) {
    const Spot blocker = stop + terrain_.layout().StepOf(direction);
    if (!terrain_.CanBlock(blocker)) return;
    if (draft_.EverHasBit(blocker)) {
      const Spans blocked = While(blocker, true, Spans(when));
      ForEachOrigin(stop, direction, blocked,
                    [&](Spot origin, Span span) { listener.Slide(origin, span); });
      if (blocked.size == 1 && blocked.spans[0] == when) return;
    }
    if (!wishes_ || !listener.WantsWish(blocker)) return;
    if (!IsNearABit(blocker, direction) && !random_.Chance(settings_.launch_wish_odds)) return;
    ForEachOrigin(stop, direction, Spans(when),
                  [&](Spot origin, Span span) { listener.Wish(origin, span, blocker); });
  }

 private:
  // A set of moments. What does not fit is left out.
  struct Spans {
    Spans() = default;
    explicit Spans(Span span) : size(1) { spans[0] = span; }

    const Span* begin() const { return spans.data(); }
    const Span* end() const { return spans.data() + size; }

    void Append(Span span) {
      if (size > 0 && spans[size - 1].before == span.after) {
        spans[size - 1].before = span.before;
      } else if (size < std::ssize(spans)) {
        spans[size++] = span;
      }
    }

    int size = 0;
    std::array<Span, 6> spans;
  };

  // Those of the moments at which the cell may be full, or may be empty.
  Spans While(Spot spot, bool full, const Spans& moments) {
    const Event* const events = draft_.EventsOf(spot);
    const int carried = spot == carried_.spot ? carried_.closer : 0;
    Spans result;
    int closer = 1;
    for (const Span span : moments) {
      while (events[closer].moment() <= span.after && events[closer].moment() != kLastMoment) {
        ++closer;
      }
      for (;; ++closer) {
        ++cells_scanned_;
        const MomentPause pause = {events[closer - 1], events[closer]};
        const bool gone = closer == carried || (spot == goal_ && pause.flawed());
        if (gone ? !full : pause.MayBe(full)) result.Append(pause.span() & span);
        if (pause.closer.moment() >= span.before) break;
      }
    }
    return result;
  }

  // Whether the cell, or one beside or beyond it, ever has a bit.
  bool IsNearABit(Spot spot, Direction direction) const {
    const int across = terrain_.layout().StepAcross(direction);
    return draft_.EverHasBit(spot) || draft_.EverHasBit(spot + across) ||
           draft_.EverHasBit(spot - across) ||
           draft_.EverHasBit(spot + terrain_.layout().StepOf(direction));
  }

  float WishOdds(Spot stop, Direction direction) const {
    const Spot blocker = Next(stop, direction);
    if (draft_.EverHasBit(stop) || draft_.EverHasBit(blocker)) return 1;
    return IsNearABit(blocker, direction) ? settings_.near_wish_odds : settings_.far_wish_odds;
  }

  Spot Next(Spot spot, Direction direction) const {
    return spot + terrain_.layout().StepOf(direction);
  }

  // Leaves out most of the cells on which no bit could stop beforehand.
  template <typename Visitor>
  void ForEachOrigin(Spot stop, Direction direction, Spans clear, Visitor visit) {
    const Direction back = Opposite(direction);
    for (Spot origin = Next(stop, back); terrain_.IsIce(origin) && clear.size > 0;
         origin = Next(origin, back)) {
      ++cells_scanned_;
      if (draft_.WouldOverdraw(origin, direction)) return;
      if (IsNearABit(origin, back) || (wishes_ && random_.Chance(settings_.far_origin_odds))) {
        for (const Span span : clear) visit(origin, span);
      }
      if (draft_.EverHasBit(origin)) clear = While(origin, false, clear);
    }
  }

  const Terrain& terrain_;
  const MomentDraft& draft_;
  const RouteSettings& settings_;
  QuickRandom& random_;
  PauseAt carried_;
  std::optional<Spot> goal_;
  bool wishes_ = false;
  int64_t cells_scanned_ = 0;
};

}  // namespace ice
