#include "common/plan/shorten/patch_grid.h"

#include <algorithm>
#include <utility>

namespace ice {
namespace {

constexpr int kLastSlideTick = 62;
constexpr Ticks kStartAndEnd = Ticks{1} | Ticks{1} << (kLastSlideTick + 1);
static_assert(Patch::kMaxDepth <= kLastSlideTick);

// The shared histories.
enum : uint32_t { kWallHistory, kIceHistory, kBitHistory, kFirstOwnHistory };

Ticks AllIf(bool condition) { return -static_cast<Ticks>(condition); }
bool HasTick(Ticks ticks, int tick) { return (ticks >> tick & 1) != 0; }

void SetTicks(Ticks& ticks, Ticks which, bool value) { ticks ^= (ticks ^ AllIf(value)) & which; }

// Says what holds just before and just after `tick`, as far as the events on either side.
void SetAround(CellHistory& cell, int tick, bool wanted_before, bool left_after) {
  const Ticks own = Ticks{1} << tick;
  SetTicks(cell.wanted, own - (Ticks{1} << cell.EventBefore(tick)), wanted_before);
  SetTicks(cell.left, (Ticks{2} << cell.EventAfter(tick)) - (own << 1), left_after);
}

}  // namespace

PatchGrid::PatchGrid(const Patch& patch, QuickRandom& random)
    : stride_(patch.start.width() + 2),
      steps_{-stride_, 1, stride_, -1},
      index_(static_cast<size_t>(stride_) * (patch.start.height() + 2), kWallHistory),
      histories_{{},
                 {kStartAndEnd, 0, 0, kStartAndEnd},
                 {kStartAndEnd, AllIf(true), AllIf(true), kStartAndEnd}} {
  for (int y = 0; y < patch.start.height(); ++y) {
    std::fill_n(&index_[PlaceOf({0, y})], patch.start.width(), kIceHistory);
  }
  patch.start.ForEachBit([&](Cell bit) { index_[PlaceOf(bit)] = kBitHistory; });

  // So far each cell ends as it starts. Every slide turns that around for two of them.
  for (const Slide slide : patch.slides) {
    for (const Cell cell : {slide.from, slide.to}) Own(PlaceOf(cell)).wanted ^= AllIf(true);
  }
  AddAtRandomTicks(patch.slides, random);
}

// Each slide takes, on average, an even share of the ticks that its longest chain can spare.
void PatchGrid::AddAtRandomTicks(const Slides& slides, QuickRandom& random) {
  std::vector<uint8_t> chain_from_cell(index_.size());
  std::vector<uint8_t> chains(slides.size());  // The longest that begins with each slide.
  for (size_t i = slides.size(); i-- > 0;) {
    ForEachCellOf(slides[i], [&](Cell cell) {
      chains[i] = std::max<uint8_t>(chains[i], chain_from_cell[PlaceOf(cell)] + 1);
    });
    ForEachCellOf(slides[i], [&](Cell cell) { chain_from_cell[PlaceOf(cell)] = chains[i]; });
  }
  for (size_t i = 0; i < slides.size(); ++i) {
    int latest = 0;
    ForEachCellOf(slides[i], [&](Cell cell) {
      latest = std::max(latest, (*this)[PlaceOf(cell)].EventBefore(kLastSlideTick + 1));
    });
    const int spare = kLastSlideTick - latest - chains[i];
    Add({PlaceOf(slides[i].from), PlaceOf(slides[i].to), slides[i].direction(),
         latest + 1 + random.Between(0, 2 * spare / (chains[i] + 1))});
  }
}

Slides PatchGrid::ToSlides() const {
  std::vector<std::pair<int, Slide>> timed;
  for (const Place place : used_places_) {
    for (Ticks ticks = DeparturesFrom(place); ticks != 0; ticks &= ticks - 1) {
      const PlacedSlide slide = SlideAt(place, std::countr_zero(ticks));
      timed.emplace_back(slide.tick, Slide{CellOf(slide.from), CellOf(slide.to)});
    }
  }
  std::ranges::sort(timed, {}, &std::pair<int, Slide>::first);
  Slides slides(timed.size());
  std::ranges::transform(timed, slides.begin(), &std::pair<int, Slide>::second);
  return slides;
}

PatchGrid::PlacedSlide PatchGrid::SlideAt(Place place, int tick) const {
  const auto needs_bit = [&](Place other) { return HasTick((*this)[other].wanted, tick - 1); };
  const auto leaves_bit = [&](Place other) { return HasTick((*this)[other].left, tick + 1); };
  const CellHistory& cell = (*this)[place];
  const auto direction =
      static_cast<Direction>((cell.horizontal >> tick & 1) | (cell.reversed >> tick & 1) << 1);
  const int step = StepOf(direction);
  PlacedSlide slide = {place, place, direction, tick};
  if (needs_bit(place) && leaves_bit(place)) slide.from = slide.to = place - step;  // The blocker.
  while (!needs_bit(slide.from)) slide.from -= step;
  while (!leaves_bit(slide.to)) slide.to += step;
  return slide;
}

void PatchGrid::Add(const PlacedSlide& slide, bool pinned) {
  const int step = StepOf(slide.direction);
  AddEvent(slide.from, slide, true, false, pinned);
  for (Place place = slide.from + step; place != slide.to; place += step) {
    AddEvent(place, slide, false, false, pinned);
  }
  AddEvent(slide.to, slide, false, true, pinned);
  AddEvent(slide.to + step, slide, true, true, pinned);
}

void PatchGrid::Remove(const PlacedSlide& slide) {
  const int step = StepOf(slide.direction);
  for (Place place = slide.from; place != slide.to + 2 * step; place += step) {
    CellHistory& cell = histories_[index_[place]];
    cell.events ^= Ticks{1} << slide.tick;
    SetAround(cell, slide.tick, HasTick(cell.wanted, slide.tick), HasTick(cell.left, slide.tick));
  }
}

void PatchGrid::AddEvent(Place place, const PlacedSlide& slide, bool needs_bit, bool leaves_bit,
                         bool pinned) {
  CellHistory& cell = Own(place);
  const Ticks own = Ticks{1} << slide.tick;
  cell.events |= own;
  SetAround(cell, slide.tick, needs_bit, leaves_bit);
  SetTicks(cell.pinned, own, pinned);
  SetTicks(cell.horizontal, own, IsHorizontal(slide.direction));
  SetTicks(cell.reversed, own, slide.direction >= Direction::kSouth);
}

CellHistory& PatchGrid::Own(Place place) {
  if (index_[place] < kFirstOwnHistory) [[unlikely]] {
    const CellHistory shared = (*this)[place];
    histories_.push_back(shared);
    index_[place] = histories_.size() - 1;
    used_places_.push_back(place);
  }
  return histories_[index_[place]];
}

}  // namespace ice
