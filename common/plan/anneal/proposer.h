#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/plan/anneal/anneal_settings.h"
#include "common/plan/anneal/tick_draft.h"

namespace ice {

// One end of a slide that has yet to be aimed.
struct Anchor {
  Spot spot = 0;
  bool is_origin = true;  // Otherwise the slide stops on the cell.
  Direction direction = Direction::kNorth;
  int tick = 0;
};

// The random choices of the annealer. It treats both directions of time alike: a surplus is sent
// on to wherever it would stop, and a shortage fetches a bit from wherever it could have come.
//
// Defined in this header so that it inlines into the annealer's loop.
class Proposer {
 public:
  // A cell to work on, with the tick of a slide to revise or else an anchor for a new slide.
  struct Target {
    Anchor anchor;
    bool revise = false;
  };

  // The arguments must outlive the proposer.
  Proposer(TickDraft& draft, const Board& hull, const ProposalOdds& odds, QuickRandom& random)
      : draft_(draft), records_(draft.records()), hull_(hull), odds_(odds), random_(random) {}

  // How far Aim() has looked in all; the measure of work on sparse boards.
  int64_t cells_scanned() const { return cells_scanned_; }

  std::optional<Target> ChooseTarget(Spot flawed) {
    return random_.Chance(odds_.stray) ? TargetNear(flawed) : TargetAt(flawed);
  }

  // Keeps one end of a slide that has just been removed.
  Anchor Reanchor(const TickSlide& slide) {
    const bool keep_origin = random_.Coin();
    Anchor anchor = {keep_origin ? slide.from : slide.to, keep_origin,
                     random_.Chance(odds_.turn) ? AnyDirection() : slide.direction, slide.time};
    if (!random_.Chance(odds_.keep_tick)) {
      const TickPause pause = TimelineOf(anchor.spot).Around(slide.time);
      anchor.tick = AnyTickIn(random_.Chance(kKeepOrder) ? pause : kAllTime);
    }
    return anchor;
  }

  // Nothing when another slide, a wall or the edge of the zone is in the way.
  std::optional<TickSlide> Aim(const Anchor& anchor) {
    if (TimelineOf(anchor.spot).IsBusy(anchor.tick)) return std::nullopt;
    return anchor.is_origin ? AimFrom(anchor) : AimAt(anchor);
  }

 private:
  static constexpr int kStrayRadius = 2;
  static constexpr float kKeepOrder = 0.7F;   // A retimed slide stays between the same events.
  static constexpr float kWishToStop = 0.3F;  // For each cell that a wishful slide crosses.
  static constexpr TickPause kAllTime = {kStartTick, kEndTick, false, false};

  const Timeline& TimelineOf(Spot spot) { return records_.Read(spot).timeline; }
  Direction AnyDirection() { return static_cast<Direction>(random_.Below(kDirections.size())); }
  int AnyTickIn(TickPause pause) { return random_.Between(pause.opens + 1, pause.closes - 1); }

  // Picks from a bit set that is not empty. Ticks after long pauses are favoured, which does no
  // harm.
  int AnyTickOf(uint64_t ticks) {
    const int first = random_.Below(kEndTick + 1);
    return (first + std::countr_zero(std::rotr(ticks, first))) & kEndTick;
  }

  std::optional<Target> TargetAt(Spot spot) {
    const Timeline& timeline = TimelineOf(spot);
    const TickPause flaw = timeline.ClosedBy(AnyTickOf(timeline.flaws()));
    const uint64_t bounds =
        timeline.slides() & (uint64_t{1} << flaw.opens | uint64_t{1} << flaw.closes);
    if (bounds != 0 && random_.Chance(odds_.revise)) {
      const int tick = random_.Coin() ? std::countr_zero(bounds) : std::bit_width(bounds) - 1;
      return Target{{.spot = spot, .tick = tick}, true};
    }
    if (flaw.opens + 1 == flaw.closes) return std::nullopt;
    return Target{{spot, flaw.left, AnyDirection(), AnyTickIn(flaw)}};
  }

  std::optional<Target> TargetNear(Spot flawed) {
    const Cell cell = records_.CellOf(flawed) + Cell{random_.Between(-kStrayRadius, kStrayRadius),
                                                     random_.Between(-kStrayRadius, kStrayRadius)};
    if (!draft_.zone().Contains(cell) || !hull_.Has(cell)) return std::nullopt;
    const Spot spot = records_.SpotOf(cell);
    const Timeline& timeline = TimelineOf(spot);
    if (timeline.slides() != 0 && random_.Chance(odds_.revise)) {
      return Target{{.spot = spot, .tick = AnyTickOf(timeline.slides())}, true};
    }
    const int tick = AnyTickIn(kAllTime);
    return Target{{spot, timeline.Around(tick).left, AnyDirection(), tick}};
  }

  // Slides from the anchor until a bit blocks. A flawed cell may count as either full or empty.
  std::optional<TickSlide> AimFrom(const Anchor& anchor) {
    const int step = records_.StepOf(anchor.direction);
    const bool wishful = random_.Chance(odds_.wish);
    const Spot edge = draft_.EdgeFrom(anchor.spot, anchor.direction);
    for (Spot stop = anchor.spot; stop != edge; stop += step, ++cells_scanned_) {
      const Timeline& next = TimelineOf(stop + step);
      if (next.IsBusy(anchor.tick)) return std::nullopt;
      const TickPause ahead = next.Around(anchor.tick);
      if (stop == anchor.spot) {
        if (ahead.left && ahead.wanted && !wishful) return std::nullopt;
        continue;
      }
      const bool blocks = wishful          ? random_.Chance(kWishToStop)
                          : ahead.flawed() ? random_.Coin()
                                           : ahead.left;
      if (blocks) return TickSlide{anchor.spot, stop, anchor.direction, anchor.tick};
    }
    return std::nullopt;
  }

  // Looks back from the anchor for a bit that would stop on it.
  std::optional<TickSlide> AimAt(const Anchor& anchor) {
    const int step = records_.StepOf(anchor.direction);
    if (anchor.spot == draft_.EdgeFrom(anchor.spot, anchor.direction)) return std::nullopt;
    const Timeline& blocker = TimelineOf(anchor.spot + step);
    if (blocker.IsBusy(anchor.tick)) return std::nullopt;
    const TickPause beyond = blocker.Around(anchor.tick);
    if (!beyond.left && !beyond.wanted && !random_.Chance(odds_.wish)) return std::nullopt;

    const auto slide_of = [&](int length) {
      return TickSlide{anchor.spot - length * step, anchor.spot, anchor.direction, anchor.tick};
    };
    int length = 0;
    const Spot outside = draft_.EdgeFrom(anchor.spot, Opposite(anchor.direction)) - step;
    for (Spot from = anchor.spot - step; from != outside && !TimelineOf(from).IsBusy(anchor.tick);
         from -= step) {
      ++length;
      ++cells_scanned_;
      const TickPause there = TimelineOf(from).Around(anchor.tick);
      if (there.flawed()) {
        // A surplus is glad to leave; a shortage would only get worse.
        if (random_.Chance(there.left ? 0.75F : 0.25F)) return slide_of(length);
      } else if (there.left) {
        if (!random_.Chance(odds_.invent)) return slide_of(length);
        break;
      }
    }
    if (length == 0) return std::nullopt;
    return slide_of(random_.Between(1, length));
  }

  const TickDraft& draft_;
  RecordGrid& records_;
  const Board& hull_;
  const ProposalOdds& odds_;
  QuickRandom& random_;
  int64_t cells_scanned_ = 0;
};

}  // namespace ice
