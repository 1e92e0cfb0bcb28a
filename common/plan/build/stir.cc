#include "common/plan/build/stir.h"

#include <optional>
#include <utility>
#include <vector>

#include "common/plan/build/cell_sets.h"

namespace ice::build {
namespace {

// More stirring helps more, and lengthens the answer.
constexpr int kMostStirredShifts = 1'000;
constexpr int kMostStirTries = 200 * kMostStirredShifts;
constexpr int kShiftsBetweenHauls = 4;
constexpr int kStirTriesPerEffort = 50;

bool CanLeave(const Front& front, Cell cell, Direction arrival) {
  const Direction across = IsHorizontal(arrival) ? Direction::kNorth : Direction::kEast;
  return front.Has(Step(cell, arrival)) ||
         front.Has(Step(cell, across)) != front.Has(Step(cell, Opposite(across)));
}

// The farthest shortage in that direction, or else any loose cell that the bit can leave again.
std::optional<Cell> ChooseLanding(const Front& front, const Blueprint& blueprint, Cell bit,
                                  Direction direction, Random& random) {
  std::optional<Cell> shortage;
  std::optional<Cell> loose;
  int choices = 0;
  for (Cell cell = Step(bit, direction); front.board().Contains(cell) && !front.Has(cell);
       cell = Step(cell, direction)) {
    if (blueprint.bits.Has(cell)) shortage = cell;
    if (blueprint.loose.Has(cell) && CanLeave(front, cell, direction) &&
        random.Below(++choices) == 0) {
      loose = cell;
    }
  }
  return shortage ? shortage : loose;
}

}  // namespace

Effort Stir(Front& front, const Blueprint& blueprint, Random& random,
            absl::FunctionRef<bool()> try_hauls) {
  std::vector<Cell> bits = (front.board() & blueprint.loose).Bits();
  int tries = 0;
  int shifts = 0;
  for (; !bits.empty() && shifts < kMostStirredShifts && tries < kMostStirTries; ++tries) {
    Cell& bit = bits[random.Below(static_cast<int>(bits.size()))];
    const Direction direction = kDirections[random.Below(kDirections.size())];
    if (!front.Has(Step(bit, Opposite(direction)))) continue;
    const std::optional<Cell> landing = ChooseLanding(front, blueprint, bit, direction, random);
    if (!landing) continue;
    ++shifts;
    bit = front.Shift(bit, *landing);
    if (shifts % kShiftsBetweenHauls == 0 && try_hauls()) break;
    if (blueprint.loose.Has(bit)) continue;
    bit = bits.back();
    bits.pop_back();
  }
  return shifts + tries / kStirTriesPerEffort;
}

}  // namespace ice::build
