#include "common/plan/route/remoteness.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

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

}  // namespace

void Remoteness::StaleLines::Mark(int line, int place) {
  places_.Set({place, line});
  if (!listed_[line]) lines_.push_back(line);
  listed_[line] = true;
}

std::vector<int> Remoteness::StaleLines::TakeLines() {
  std::ranges::sort(lines_);
  return std::exchange(lines_, {});
}

template <typename Visitor>
void Remoteness::StaleLines::TakePlaces(int line, Visitor visit) {
  const std::span<uint64_t> marks = places_.Row(line);
  taken_.assign(marks.begin(), marks.end());
  std::ranges::fill(marks, 0);
  listed_[line] = false;
  int first = 0;
  for (uint64_t word : taken_) {
    for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
    first += Board::kWordBits;
  }
}

Remoteness::Remoteness(const Terrain& terrain, From from)
    : terrain_(terrain),
      from_(from),
      slides_(terrain.layout().size(), kUnreached),
      stale_rows_(terrain.puzzle().start.height(), terrain.puzzle().start.width()),
      stale_columns_(terrain.puzzle().start.width(), terrain.puzzle().start.height()) {}

int64_t Remoteness::Refine() {
  if (seeded_rows_ < terrain_.puzzle().start.height()) return SeedNextRow();
  for (int axes = 0; round_.empty(); ++axes) {
    if (axes == 2) return 0;
    round_is_of_rows_ = !round_is_of_rows_;
    round_ = (round_is_of_rows_ ? stale_rows_ : stale_columns_).TakeLines();
  }
  const int line = round_.back();
  round_.pop_back();
  return SweepLine(line);
}

int64_t Remoteness::SweepLine(int line) {
  const SpotLayout& layout = terrain_.layout();
  const Direction direction = round_is_of_rows_ ? Direction::kEast : Direction::kSouth;
  const int step = layout.StepOf(direction);
  const Spot origin = layout.SpotOf(round_is_of_rows_ ? Cell{0, line} : Cell{line, 0});
  const auto sweep =
      from_ == From::kStart ? &Remoteness::SweepFromStart : &Remoteness::SweepFromEnd;
  int64_t cells = 0;
  Spot last = 0;
  (round_is_of_rows_ ? stale_rows_ : stale_columns_).TakePlaces(line, [&](int place) {
    Spot first = origin + place * step;
    if (first <= last) return;
    while (terrain_.IsIce(first - step)) first -= step;
    last = (this->*sweep)(first, direction);
    (this->*sweep)(last, Opposite(direction));
    cells += 2 * ((last - first) / step + 1);
  });
  return cells;
}

int64_t Remoteness::SeedNextRow() {
  const Board& bits = from_ == From::kStart ? terrain_.puzzle().start : terrain_.puzzle().end;
  for (Cell cell = {0, seeded_rows_++}; cell.x < bits.width(); ++cell.x) {
    if (bits.Has(cell)) Lower(terrain_.layout().SpotOf(cell), 0);
  }
  return bits.width();
}

void Remoteness::Lower(Spot spot, float slides) {
  if (slides > slides_[spot] - kLeastGain) return;
  slides_[spot] = slides;
  if (!terrain_.IsIce(spot)) return;
  const Cell cell = terrain_.layout().CellOf(spot);
  stale_rows_.Mark(cell.y, cell.x);
  stale_columns_.Mark(cell.x, cell.y);
}

Spot Remoteness::SweepFromStart(Spot first, Direction direction) {
  const int step = terrain_.layout().StepOf(direction);
  const bool stuck = terrain_.LeavesRim(first, direction) && !terrain_.RimHasSpares(direction);
  float origin = kUnreached;
  Spot spot = stuck ? first + step : first;
  for (; terrain_.IsIce(spot); spot += step) {
    Lower(spot, AfterSlide(origin, slides_[spot + step]));
    origin = std::min(origin, slides_[spot]) + (terrain_.IsSettled(spot) ? kSlidesToDisturb : 0);
  }
  return spot - step;
}

// Goes against the slides: from each stop back to all of its origins.
Spot Remoteness::SweepFromEnd(Spot first, Direction direction) {
  const int step = terrain_.layout().StepOf(direction);
  const Direction sliding = Opposite(direction);
  float stop = kUnreached;
  Spot spot = first;
  for (; terrain_.IsIce(spot); spot += step) {
    if (!terrain_.LeavesRim(spot, sliding) || terrain_.RimHasSpares(sliding)) Lower(spot, stop);
    const float toll = terrain_.IsSettled(spot) ? kSlidesToDisturb : 0;
    stop = std::min(stop + toll, AfterSlide(slides_[spot] + toll, slides_[spot - step]));
  }
  return spot - step;
}

}  // namespace ice
