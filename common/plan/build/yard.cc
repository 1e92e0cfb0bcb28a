#include "common/plan/build/yard.h"

#include <algorithm>
#include <cstdint>

#include "common/plan/build/cell_sets.h"
#include "common/plan/build/site.h"

namespace ice::build {
namespace {

static_assert(Site::kLeastSide >= Yard::kFreeRows + 2);

// About how many shifts it takes to clear a bit from the free rows, and to print a cell.
constexpr int64_t kShiftsToClearABit = 40;
constexpr int64_t kShiftsToPrintACell = 4;

Rectangle WithoutLine(Rectangle area, Direction side) {
  if (side == Direction::kWest) ++area.x;
  if (side == Direction::kNorth) ++area.y;
  --(IsHorizontal(side) ? area.width : area.height);
  return area;
}

Yard Oriented(Rectangle area, Direction across, Direction down) {
  const auto runs = [&](Direction way) { return across == way || down == way; };
  const Cell corner = {runs(Direction::kEast) ? area.x : area.x + area.width - 1,
                       runs(Direction::kSouth) ? area.y : area.y + area.height - 1};
  return IsHorizontal(across) ? Yard{corner, across, down, area.width, area.height}
                              : Yard{corner, across, down, area.height, area.width};
}

// Sets the rows that the printer must go over, and returns about how many shifts they will take.
std::optional<int64_t> FitRows(Yard& yard, const Board& last, Rectangle differences) {
  const auto row_of = [&](Cell cell) {
    return std::abs(IsHorizontal(yard.down) ? cell.x - yard.corner.x : cell.y - yard.corner.y);
  };
  const int least_rows = std::max({Site::kLeastSide, 1 + row_of({differences.x, differences.y}),
                                   1 + row_of({differences.x + differences.width - 1,
                                               differences.y + differences.height - 1})});
  int64_t shifts = 0;
  int64_t bits = 0;
  int64_t bits_to_clear = 0;
  for (yard.rows = 1; yard.rows <= yard.height; ++yard.rows) {
    int length = 0;
    for (int x = 0; x < yard.width; ++x) {
      if (!last.Has(yard.At(x, yard.rows - 1))) continue;
      ++bits;
      length = x + 1;
      if (yard.rows <= Yard::kFreeRows) ++bits_to_clear;
    }
    shifts += kShiftsToPrintACell * length;
    const bool has_room = bits <= int64_t{yard.rows - Yard::kFreeRows} * yard.width;
    // To stop short, the printer must be able to fill the lane below.
    const bool has_bits = bits > Yard::kFirstPile + yard.height - yard.rows;
    if (yard.rows < least_rows || !has_room || !has_bits) continue;
    return shifts + bits_to_clear * kShiftsToClearABit;
  }
  return std::nullopt;
}

}  // namespace

Rectangle Yard::area() const {
  const Cell far = At(width - 1, height - 1);
  return {std::min(corner.x, far.x), std::min(corner.y, far.y), std::abs(far.x - corner.x) + 1,
          std::abs(far.y - corner.y) + 1};
}

std::optional<Yard> LayOutYard(Rectangle area, const Board& first, const Board& last) {
  const Board common = first & last;
  for (const Direction side : kDirections) {
    for (Rectangle smaller = WithoutLine(area, side);
         std::min(smaller.width, smaller.height) >= Site::kLeastSide &&
         IsFull(common, LineBeside(smaller, side));
         smaller = WithoutLine(area, side)) {
      area = smaller;
    }
  }
  const Rectangle differences = first == last ? area : BoxAround(first ^ last);
  std::optional<Yard> best;
  int64_t fewest_shifts = INT64_MAX;
  for (const Direction across : kDirections) {
    for (const Direction down : kDirections) {
      if (IsHorizontal(across) == IsHorizontal(down)) continue;
      Yard yard = Oriented(area, across, down);
      const std::optional<int64_t> shifts = FitRows(yard, last, differences);
      if (!shifts || *shifts >= fewest_shifts) continue;
      fewest_shifts = *shifts;
      best = yard;
    }
  }
  return best;
}

}  // namespace ice::build
