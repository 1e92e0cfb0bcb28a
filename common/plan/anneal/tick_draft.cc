#include "common/plan/anneal/tick_draft.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace ice {

void TickDraft::Suspect(Spot spot) {
  CellRecord& record = records_.Write(spot);
  if (record.listed || record.timeline.flaws() == 0) return;
  record.listed = true;
  suspects_.push_back(spot);
}

std::optional<Spot> TickDraft::PickFlawedSpot(QuickRandom& random) {
  while (!suspects_.empty()) {
    Spot& spot = suspects_[random.Below(static_cast<int>(suspects_.size()))];
    CellRecord& record = records_.Write(spot);
    if (record.timeline.flaws() != 0) return spot;
    record.listed = false;
    spot = suspects_.back();
    suspects_.pop_back();
  }
  return std::nullopt;
}

std::vector<Spot> TickDraft::Leave() {
  for (const Spot spot : std::exchange(suspects_, {})) {
    records_.Write(spot).listed = false;
    Suspect(spot);
  }
  return std::exchange(suspects_, {});
}

std::optional<TickSlide> TickDraft::SlideAt(Spot spot, int tick) {
  const auto role_of = [&](Spot other) { return records_.Read(other).timeline.RoleAt(tick); };
  const Direction direction = records_.Read(spot).timeline.DirectionAt(tick);
  const int step = records_.StepOf(direction);
  const Spot first = EdgeFrom(spot, Opposite(direction));
  const Spot last = EdgeFrom(spot, direction);
  TickSlide slide = {spot, spot, direction, tick};
  for (; role_of(slide.from) != kOrigin; slide.from -= step) {
    if (slide.from == first) return std::nullopt;
  }
  for (; role_of(slide.to) != kBlocker; slide.to += step) {
    if (slide.to == last) return std::nullopt;
  }
  slide.to -= step;
  return slide;
}

void TickDraft::Toggle(const TickSlide& slide, int count) {
  records_.ForEachSpot(slide, [&](Spot spot, Role role) {
    records_.Write(spot).timeline.Toggle(slide.time, role, slide.direction);
  });
  slide_count_ += count;
}

void TickDraft::Inspect(const TickSlide& slide) {
  records_.ForEachSpot(slide, [&](Spot spot, Role /*role*/) { Suspect(spot); });
}

std::vector<TickSlide> TickDraft::SlidesInOrder() {
  std::vector<TickSlide> slides;
  for (const CellRecord& record : records_.written_records()) {
    for (uint64_t ticks = record.timeline.departures(); ticks != 0; ticks &= ticks - 1) {
      slides.push_back(*SlideAt(record.spot, std::countr_zero(ticks)));
    }
  }
  std::ranges::sort(slides, {},
                    [](const TickSlide& slide) { return std::pair(slide.time, slide.from); });
  return slides;
}

std::vector<int> TickDraft::ChainLengths(const std::vector<TickSlide>& slides) {
  const auto mark = [&](const TickSlide& slide, int depth) {
    records_.ForEachSpot(slide,
                         [&](Spot spot, Role /*role*/) { records_.Write(spot).depth = depth; });
  };
  std::vector<int> lengths;
  lengths.reserve(slides.size());
  for (const TickSlide& slide : slides) {
    int longest = 0;
    records_.ForEachSpot(slide, [&](Spot spot, Role /*role*/) {
      longest = std::max<int>(longest, records_.Read(spot).depth);
    });
    mark(slide, lengths.emplace_back(longest + 1));
  }
  for (const TickSlide& slide : slides) mark(slide, 0);
  return lengths;
}

int64_t TickDraft::Respace() {
  constexpr int kTicks = kEndTick - kStartTick - 1;
  constexpr int kMargin = 6;  // Left idle at each end, if the slides can do without.

  std::vector<TickSlide> slides = SlidesInOrder();
  if (slides.empty()) return 0;
  const std::vector<int> earlier = ChainLengths(slides);
  const std::vector<int> later = ChainLengths({slides.rbegin(), slides.rend()});
  const int margin = std::min(kMargin, (kTicks - std::ranges::max(earlier)) / 2);
  const int room = kTicks - 2 * margin;

  // Each slide gets the middle of its even share of its longest chain. No chain is longer than the
  // room, so of two slides that share a cell the later one lands at least a tick later.
  for (const TickSlide& slide : slides) Remove(slide);
  for (size_t i = 0; i < slides.size(); ++i) {
    const int chain = earlier[i] + later[slides.size() - 1 - i] - 1;
    slides[i].time = kStartTick + 1 + margin + (2 * earlier[i] - 1) * room / (2 * chain);
    Add(slides[i]);
  }
  return std::ssize(slides);
}

Moves TickDraft::ToMoves() {
  Moves moves;
  for (const TickSlide& slide : SlidesInOrder()) {
    moves.push_back({records_.CellOf(slide.from), slide.direction});
  }
  return moves;
}

}  // namespace ice
