#include "common/plan/route/flaw_costs.h"

#include <algorithm>
#include <cmath>

#include "common/plan/draft/for_each_cell.h"

namespace ice {
namespace {

// These keep the stored blame, and its product with the unit, within a float's normal range.
constexpr float kSmallestBlameUnit = 1e-24F;
constexpr float kNegligibleBlame = 1e-6F;

}  // namespace

FlawCosts::CellCosts FlawCosts::ForRemoteness(float from_start, float from_end,
                                              const RouteSettings& settings) {
  static constexpr float kFarthest = 10'000;
  const auto scaled = [&](float slides) {
    return std::pow(std::min(slides, kFarthest), settings.remoteness_power);
  };
  return {{settings.shortage_remoteness *
               scaled(std::max(from_start, settings.least_shortage_remoteness)),
           settings.surplus_remoteness * scaled(from_end)},
          0};
}

void FlawCosts::FadeBlame(Rectangle zone) {
  blame_unit_ *= 1 - settings_.blame_loss;
  if (blame_unit_ < kSmallestBlameUnit) StoreBlame(zone);
}

void FlawCosts::StoreBlame(Rectangle zone) {
  if (blame_unit_ == 1) return;
  ForEachCell(zone, [this](Cell cell) {
    const Spot spot = layout_.SpotOf(cell);
    if (cells_[spot].blame == 0) return;
    cells_[spot].blame = BlameOn(spot) < kNegligibleBlame ? 0 : BlameOn(spot);
  });
  blame_unit_ = 1;
}

}  // namespace ice
