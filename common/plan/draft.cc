#include "common/plan/draft.h"

#include <algorithm>
#include <bit>

namespace ice {

void Draft::Suspect(Cell cell) {
  Site& site = sites_.Write(cell);
  if (site.listed || site.timeline.flaws() == 0) return;
  site.listed = true;
  suspects_.push_back(cell);
}

std::optional<Cell> Draft::PickFlawedCell(Random& random) {
  while (!suspects_.empty()) {
    Cell& cell = suspects_[random.Below(static_cast<int>(suspects_.size()))];
    Site& site = sites_.Write(cell);
    if (site.timeline.flaws() != 0) return cell;
    site.listed = false;
    cell = suspects_.back();
    suspects_.pop_back();
  }
  return std::nullopt;
}

TimedSlide Draft::SlideAt(Cell cell, int tick) {
  const auto role_of = [&](Cell other) { return sites_.Read(other).timeline.RoleAt(tick); };
  const Direction direction = sites_.Read(cell).timeline.DirectionAt(tick);
  const Cell step = UnitStep(direction);
  if (role_of(cell) == kBlocker) cell = cell - step;
  TimedSlide slide = {cell, cell, direction, tick};
  while (!role_of(slide.from).before) slide.from = slide.from - step;
  while (!role_of(slide.to).after) slide.to = slide.to + step;
  return slide;
}

void Draft::Toggle(const TimedSlide& slide, int count) {
  slide.ForEachCell([&](Cell cell, Role role) {
    sites_.Write(cell).timeline.Toggle(slide.tick, role, slide.direction);
  });
  slide_count_ += count;
}

void Draft::Inspect(const TimedSlide& slide) {
  slide.ForEachCell([&](Cell cell, Role /*role*/) { Suspect(cell); });
}

std::vector<TimedSlide> Draft::SlidesInOrder() {
  std::vector<TimedSlide> slides;
  slides.reserve(slide_count_);
  sites_.ForEachSite([&](Cell cell, const Site& site) {
    for (uint64_t ticks = site.timeline.departures(); ticks != 0; ticks &= ticks - 1) {
      slides.push_back(SlideAt(cell, std::countr_zero(ticks)));
    }
  });
  std::ranges::stable_sort(slides, {}, &TimedSlide::tick);
  return slides;
}

std::vector<int> Draft::ChainLengths(const std::vector<TimedSlide>& slides) {
  const auto mark = [&](const TimedSlide& slide, int depth) {
    slide.ForEachCell([&](Cell cell, Role /*role*/) { sites_.Write(cell).depth = depth; });
  };
  std::vector<int> lengths;
  lengths.reserve(slides.size());
  for (const TimedSlide& slide : slides) {
    int longest = 0;
    slide.ForEachCell([&](Cell cell, Role /*role*/) {
      longest = std::max<int>(longest, sites_.Read(cell).depth);
    });
    mark(slide, lengths.emplace_back(longest + 1));
  }
  for (const TimedSlide& slide : slides) mark(slide, 0);
  return lengths;
}

void Draft::Respace() {
  constexpr int kTicks = kEndTick - kStartTick - 1;
  constexpr int kMargin = 6;  // Left idle at each end, if the slides can do without.

  std::vector<TimedSlide> slides = SlidesInOrder();
  if (slides.empty()) return;
  const std::vector<int> earlier = ChainLengths(slides);
  const std::vector<int> later = ChainLengths({slides.rbegin(), slides.rend()});
  const int margin = std::min(kMargin, (kTicks - std::ranges::max(earlier)) / 2);
  const int room = kTicks - 2 * margin;

  // Each slide gets the middle of its even share of its longest chain. No chain is longer than the
  // room, so of two slides that share a cell the later one lands at least a tick later.
  for (const TimedSlide& slide : slides) Remove(slide);
  for (size_t i = 0; i < slides.size(); ++i) {
    const int chain = earlier[i] + later[slides.size() - 1 - i] - 1;
    slides[i].tick = kStartTick + 1 + margin + (2 * earlier[i] - 1) * room / (2 * chain);
    Add(slides[i]);
  }
}

Moves Draft::ToMoves() {
  Moves moves;
  for (const TimedSlide& slide : SlidesInOrder()) moves.push_back({slide.from, slide.direction});
  return moves;
}

}  // namespace ice
