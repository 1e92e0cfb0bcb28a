#pragma once

#include <array>
#include <cstddef>

#include "common/plan/draft/spot.h"
#include "common/plan/draft/zeroed_array.h"
#include "common/plan/route/event.h"
#include "common/plan/route/route_settings.h"

namespace ice {

// What a flaw adds to a draft's energy, by its kind, its cell and its time.
class FlawCosts {
 public:
  // The settings must outlive the costs.
  FlawCosts(size_t spots, const RouteSettings& settings)
      : settings_(settings), spots_(spots), cells_(spots) {}

  static constexpr size_t kBytesPerCell = 3 * sizeof(float);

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

  // In slides; see Remoteness.
  void SetRemoteness(Spot spot, float from_start, float from_end);

  void Blame(Spot spot) { cells_[spot].blame += settings_.blame_gain / blame_unit_; }
  void FadeBlame();

 private:
  struct CellCosts {
    std::array<float, 2> remoteness;  // For a shortage, and for a surplus.
    float blame;
  };

  static float Fraction(Moment moment) { return static_cast<float>(moment) * 0x1p-32F; }
  float BlameOn(Spot spot) const { return cells_[spot].blame * blame_unit_; }

  const RouteSettings& settings_;
  const size_t spots_;
  ZeroedArray<CellCosts> cells_;
  float blame_unit_ = 1;  // Fading shrinks this, and not every cell's blame.
};

}  // namespace ice
