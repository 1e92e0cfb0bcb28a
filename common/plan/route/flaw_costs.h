#pragma once

#include <array>

#include "common/plan/draft/spot.h"
#include "common/plan/draft/zeroed_array.h"
#include "common/plan/route/event.h"
#include "common/plan/route/route_settings.h"

namespace ice {

// What a flaw adds to a draft's energy, by its kind, its cell and its time. This is one router's
// view of cells that all share: it blames and fades only those of its zone.
class FlawCosts {
 public:
  struct CellCosts {
    std::array<float, 2> remoteness;  // The cost that it adds to a shortage, and to a surplus.
    float blame;
  };
  using Cells = ZeroedArray<CellCosts>;

  // The arguments must outlive the costs.
  FlawCosts(Cells& cells, const SpotLayout& layout, const RouteSettings& settings)
      : cells_(cells), layout_(layout), settings_(settings) {}

  // The costs of a cell without blame that is this many slides from the start and from the end; see
  // Remoteness.
  static CellCosts ForRemoteness(float from_start, float from_end, const RouteSettings& settings);

  float Of(Spot spot, bool surplus, Span span) const {
    const float borrowing = surplus
                                ? settings_.late_surplus_cost * (Fraction(span.after) - 0.5F)
                                : settings_.early_shortage_cost * (0.5F - Fraction(span.before));
    return 1 + cells_[spot].remoteness[surplus ? 1 : 0] + BlameOn(spot) + borrowing;
  }

  float Of(Spot spot, MomentPause pause) const {
    return pause.flawed() ? Of(spot, pause.surplus(), pause.span()) : 0;
  }

  // The shortage and the surplus that a missing blocker makes, borrowing aside.
  float OfWish(Spot spot) const {
    return 2 * (1 + BlameOn(spot)) + cells_[spot].remoteness[0] + cells_[spot].remoteness[1];
  }

  void Blame(Spot spot) { cells_[spot].blame += settings_.blame_gain / blame_unit_; }
  void FadeBlame(Rectangle zone);

  // Writes the fading into the cells, where other routers can see it. Call it on leaving a zone.
  void StoreBlame(Rectangle zone);

 private:
  static float Fraction(Moment moment) { return static_cast<float>(moment) * 0x1p-32F; }
  float BlameOn(Spot spot) const { return cells_[spot].blame * blame_unit_; }

  Cells& cells_;
  const SpotLayout& layout_;
  const RouteSettings& settings_;
  float blame_unit_ = 1;  // Fading shrinks this, and not every cell's blame.
};

}  // namespace ice
