#include "common/plan/route/remoteness.h"

#include <algorithm>

namespace ice {
namespace {

constexpr float kUnreached = 1e6F;

// More tells cells of equal depth apart, and exaggerates how deep the far ones are.
constexpr float kShareOfTheCheaper = 0.15F;

// For moving or passing a bit that is where it belongs, since it must be put back.
constexpr float kSlidesToDisturb = 3.5F;

// Smaller gains are not worth another sweep.
constexpr float kLeastGain = 0.2F;

float AfterSlide(float origin, float blocker) {
  return 1 + std::max(origin, blocker) + kShareOfTheCheaper * std::min(origin, blocker);
}

uint8_t AxisMask(bool in_row) { return in_row ? 1 : 2; }

}  // namespace

Remoteness::Remoteness(const Terrain& terrain, From from)
    : terrain_(terrain),
      from_(from),
      slides_(terrain.layout().size(), kUnreached),
      stale_axes_(terrain.layout().size()) {}

int64_t Remoteness::Refine() {
  if (seeded_rows_ < terrain_.puzzle().start.height()) return SeedNextRow();
  if (stale_.empty()) return 0;
  const auto [spot, in_row] = stale_.front();
  stale_.pop_front();
  if ((stale_axes_[spot] & AxisMask(in_row)) == 0) return 1;

  const Direction direction = in_row ? Direction::kEast : Direction::kSouth;
  const int step = terrain_.layout().StepOf(direction);
  Spot first = spot;
  while (terrain_.IsIce(first - step)) first -= step;
  Spot last = first - step;
  while (terrain_.IsIce(last + step)) stale_axes_[last += step] &= ~AxisMask(in_row);

  const auto sweep =
      from_ == From::kStart ? &Remoteness::SweepFromStart : &Remoteness::SweepFromEnd;
  (this->*sweep)(first, direction);
  (this->*sweep)(last, Opposite(direction));
  return 2 * ((last - first) / step + 1);
}

int64_t Remoteness::SeedNextRow() {
  const Board& bits = from_ == From::kStart ? terrain_.puzzle().start : terrain_.puzzle().end;
  for (Cell cell = {0, seeded_rows_++}; cell.x < bits.width(); ++cell.x) {
    if (bits.Has(cell)) Lower(terrain_.layout().SpotOf(cell), 0);
  }
  return bits.width();
}

void Remoteness::MarkStale(Spot spot) {
  for (const bool in_row : {true, false}) {
    if ((stale_axes_[spot] & AxisMask(in_row)) == 0) stale_.push_back({spot, in_row});
    stale_axes_[spot] |= AxisMask(in_row);
  }
}

void Remoteness::Lower(Spot spot, float slides) {
  if (slides > slides_[spot] - kLeastGain) return;
  slides_[spot] = slides;
  if (terrain_.IsIce(spot)) MarkStale(spot);
}

void Remoteness::SweepFromStart(Spot first, Direction direction) {
  const int step = terrain_.layout().StepOf(direction);
  const bool stuck = terrain_.LeavesRim(first, direction) && !terrain_.RimHasSpares(direction);
  float origin = kUnreached;
  for (Spot spot = stuck ? first + step : first; terrain_.IsIce(spot); spot += step) {
    Lower(spot, AfterSlide(origin, slides_[spot + step]));
    origin = std::min(origin, slides_[spot]) + (terrain_.IsSettled(spot) ? kSlidesToDisturb : 0);
  }
}

// Goes against the slides: from each stop back to all of its origins.
void Remoteness::SweepFromEnd(Spot first, Direction direction) {
  const int step = terrain_.layout().StepOf(direction);
  const Direction sliding = Opposite(direction);
  float stop = kUnreached;
  for (Spot spot = first; terrain_.IsIce(spot); spot += step) {
    if (!terrain_.LeavesRim(spot, sliding) || terrain_.RimHasSpares(sliding)) Lower(spot, stop);
    const float toll = terrain_.IsSettled(spot) ? kSlidesToDisturb : 0;
    stop = std::min(stop + toll, AfterSlide(slides_[spot] + toll, slides_[spot - step]));
  }
}

}  // namespace ice
