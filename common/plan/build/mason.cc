#include "common/plan/build/mason.h"

#include <cstdlib>
#include <optional>

#include "common/plan/build/cell_sets.h"

namespace ice::build {
namespace {

constexpr int64_t kMostLooksForABit = 300'000;
constexpr int kTriesForABit = 3;

// In cells of a stalk, what it is worth that the gate faces a bit of the quarry.
constexpr int kWorthOfFacingTheQuarry = 500;
constexpr int64_t kWorthOfTheMiddle = 60;  // Against an end of the wall.

struct Gate {
  int place = 0;
  int stalk = 0;  // The empty cells between it and the bit outside.
};

// A gate near the middle most likely has many bits before it.
std::optional<Gate> FindGate(Front& front, const Wall& wall, const Board& quarry) {
  std::optional<Gate> best;
  int64_t least_cost = INT64_MAX;
  for (int place = 1; place < wall.length - 1; ++place) {
    const Cell cell = wall.At(place);
    const std::optional<Cell> outside = front.NearestBit(cell, wall.outward);
    if (!outside) continue;
    const std::optional<Cell> inside = front.NearestBit(cell, Opposite(wall.outward));
    const int stalk = StepsBetween(cell, *outside) - 1;
    const int cells = stalk + (inside && quarry.Has(*inside) ? 0 : kWorthOfFacingTheQuarry);
    const int64_t cost =
        int64_t{cells} * wall.length + kWorthOfTheMiddle * std::abs(2 * place - wall.length);
    if (cost >= least_cost) continue;
    least_cost = cost;
    best = Gate{place, stalk};
  }
  return best;
}

// Slides the bits of the wall's line away from the gate. Returns the cells to fill, last to first.
std::vector<Cell> ClearTheWay(Front& front, const Wall& wall, Board& quarry) {
  const Gate gate = FindGate(front, wall, quarry).value_or(Gate{});
  int low = 0;
  int high = wall.length - 1;
  if (front.Has(wall.At(low)) && front.Has(wall.At(high))) {
    for (int place = 0; place <= gate.place; ++place) {
      if (front.Has(wall.At(place))) front.Shift(wall.At(place), wall.At(low++));
    }
    for (int place = high; place > gate.place; --place) {
      if (front.Has(wall.At(place))) front.Shift(wall.At(place), wall.At(high--));
    }
  }
  std::vector<Cell> gaps;
  if (low > high) return gaps;
  for (int place = gate.place; place <= high; ++place) gaps.push_back(wall.At(place));
  for (int place = gate.place - 1; place >= low; --place) gaps.push_back(wall.At(place));
  for (int steps = 1; steps <= gate.stalk + 1; ++steps) {
    const Cell cell = Step(wall.At(gate.place), wall.outward, steps);
    gaps.push_back(cell);
    quarry.Clear(cell);
  }
  return gaps;
}

}  // namespace

Mason::Mason(Front& front, const Wall& wall, Board& quarry, uint64_t seed)
    : front_(front),
      gaps_(ClearTheWay(front, wall, quarry)),
      blueprint_{CellsOf(BoundsOf(quarry), quarry) - quarry, quarry},
      finder_(front, blueprint_, seed) {}

Progress Mason::Advance() {
  if (gaps_.empty()) return Progress::kDone;
  const Cell gap = gaps_.back();
  gaps_.pop_back();
  for (int tries = 0; !front_.Has(gap); ++tries) {
    if (tries == kTriesForABit) return Progress::kStuck;
    finder_.Flip(gap, {kMostLooksForABit});
  }
  return Progress::kGoingOn;
}

}  // namespace ice::build
