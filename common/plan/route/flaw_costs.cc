#include "common/plan/route/flaw_costs.h"

#include <algorithm>
#include <cmath>

namespace ice {

void FlawCosts::SetRemoteness(Spot spot, float from_start, float from_end) {
  static constexpr float kFarthest = 10'000;
  const auto scaled = [this](float slides) {
    return std::pow(std::min(slides, kFarthest), settings_.remoteness_power);
  };
  cells_[spot].remoteness = {settings_.shortage_remoteness * scaled(from_start),
                             settings_.surplus_remoteness * scaled(from_end)};
}

void FlawCosts::FadeBlame() {
  // These keep the stored values, and their products with the unit, within a float's normal range.
  constexpr float kRescaleBelow = 1e-24F;
  constexpr float kNegligibleBlame = 1e-6F;

  blame_unit_ *= 1 - settings_.blame_loss;
  if (blame_unit_ >= kRescaleBelow) return;
  for (Spot spot = 0; spot < static_cast<Spot>(spots_); ++spot) {
    if (cells_[spot].blame == 0) continue;
    cells_[spot].blame = BlameOn(spot) < kNegligibleBlame ? 0 : BlameOn(spot);
  }
  blame_unit_ = 1;
}

}  // namespace ice
