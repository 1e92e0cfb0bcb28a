#include "common/plan/route/moment_draft.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace ice {
namespace {

constexpr uint32_t kSharedLists = 4;

uint32_t SharedListFor(bool in_start, bool in_end) { return (in_start ? 1 : 0) + (in_end ? 2 : 0); }

}  // namespace

MomentDraft::MomentDraft(const Terrain& terrain, const FlawCosts& costs)
    : terrain_(terrain),
      costs_(costs),
      list_of_(terrain.layout().size()),
      uses_of_bit_(terrain.layout().size()),
      slides_(kNoSlide + 1),
      rim_quota_(terrain.puzzle()),
      listed_(terrain.layout().size()) {
  for (const bool in_end : {false, true}) {
    for (const bool in_start : {false, true}) {
      lists_.push_back({Event(kFirstMoment, kNoSlide, {false, in_start}),
                        Event(kLastMoment, kNoSlide, {in_end, false})});
    }
  }
}

void MomentDraft::OpenRow(int y) {
  const auto& [start, end] = terrain_.puzzle();
  for (Cell cell = {0, y}; cell.x < start.width(); ++cell.x) {
    if (!start.Has(cell) && !end.Has(cell)) continue;
    const Spot spot = terrain_.layout().SpotOf(cell);
    list_of_[spot] = SharedListFor(start.Has(cell), end.Has(cell));
    uses_of_bit_[spot] = 1;
    if (start.Has(cell) == end.Has(cell)) continue;
    ++flaws_;
    Suspect(spot);
  }
  newly_flawed_.clear();
}

size_t MomentDraft::grown_bytes() const {
  // An array lives on for a moment while a larger one is filled, and reading out the moves takes a
  // sorted list of the slides.
  return (lists_.capacity() + lists_.size()) * sizeof(Events) + 2 * event_count_ * sizeof(Event) +
         3 * slides_.capacity() * sizeof(MomentSlide) + suspects_.capacity() * sizeof(Spot) +
         edits_.capacity() * sizeof(Edit);
}

int MomentDraft::FlawsWithout(PauseAt at) const {
  const Event* event = EventsOf(at.spot) + at.closer;
  const auto flaws = [](MomentPause pause) { return static_cast<int>(pause.flawed()); };
  return flaws({event[-1], event[1]}) - flaws({event[-1], event[0]}) - flaws({event[0], event[1]});
}

float MomentDraft::CostWithout(PauseAt at) const {
  const Event* event = EventsOf(at.spot) + at.closer;
  const auto cost = [&](MomentPause pause) { return costs_.Of(at.spot, pause); };
  return cost({event[-1], event[1]}) - cost({event[-1], event[0]}) - cost({event[0], event[1]});
}

std::optional<PauseAt> MomentDraft::PickFlaw(QuickRandom& random) {
  while (!suspects_.empty()) {
    Spot& spot = suspects_[random.Below(static_cast<int>(suspects_.size()))];
    if (const std::optional<PauseAt> flaw = PickFlawOn(spot, random)) return flaw;
    listed_[spot] = false;
    spot = suspects_.back();
    suspects_.pop_back();
  }
  return std::nullopt;
}

std::optional<PauseAt> MomentDraft::PickFlawOn(Spot spot, QuickRandom& random) const {
  const Events& events = lists_[list_of_[spot]];
  std::optional<PauseAt> picked;
  for (int closer = 1, seen = 0; closer < std::ssize(events); ++closer) {
    if (MomentPause{events[closer - 1], events[closer]}.flawed() && random.Below(++seen) == 0) {
      picked = {spot, closer};
    }
  }
  return picked;
}

std::optional<Spot> MomentDraft::NearestCounterpart(PauseAt flaw) const {
  const bool surplus = Get(flaw).surplus();
  const auto is_counterpart = [surplus](Event opener, Event closer) {
    return MomentPause{opener, closer}.flawed() && opener.leaves_bit() != surplus;
  };
  std::optional<Spot> nearest;
  int least = std::numeric_limits<int>::max();
  for (const Spot spot : suspects_) {
    const int distance = terrain_.layout().Distance(flaw.spot, spot);
    const Events& events = lists_[list_of_[spot]];
    if (distance < least && std::ranges::adjacent_find(events, is_counterpart) != events.end()) {
      nearest = spot;
      least = distance;
    }
  }
  return nearest;
}

template <typename Visitor>
void MomentDraft::ForEachEvent(const MomentSlide& slide, Visitor visit) const {
  terrain_.layout().ForEachSpot(slide, [&](Spot spot, Role role) {
    if (role != kBlocker || !terrain_.IsStill(spot)) visit(spot, role);
  });
}

MomentDraft::Events& MomentDraft::Write(Spot spot) {
  if (list_of_[spot] < kSharedLists) [[unlikely]] {
    Events own = lists_[list_of_[spot]];
    lists_.push_back(std::move(own));
    list_of_[spot] = lists_.size() - 1;
  }
  return lists_[list_of_[spot]];
}

void MomentDraft::Suspect(Spot spot) {
  newly_flawed_.push_back(spot);
  if (!std::exchange(listed_[spot], true)) suspects_.push_back(spot);
}

// For the event that closes `at`, which has just come (+1) or is about to go (-1).
void MomentDraft::Account(PauseAt at, int sign) {
  const Event* event = EventsOf(at.spot) + at.closer;
  ++cells_edited_;
  event_count_ += sign;
  if (event->role() != kCrossed) uses_of_bit_[at.spot] += sign;
  if (!listed_[at.spot] && FlawsWithout(at) == 0) return;
  const int new_flaws = -sign * FlawsWithout(at);
  flaws_ += new_flaws;
  cost_change_ -= sign * CostWithout(at);
  if (new_flaws > 0) Suspect(at.spot);
}

void MomentDraft::Count(const MomentSlide& slide, int change) {
  slide_count_ += change;
  if (terrain_.LeavesRim(slide.from, slide.direction)) rim_quota_.Refund(slide.direction, -change);
}

void MomentDraft::Enter(SlideId id, const MomentSlide& slide) {
  slides_[id] = slide;
  Count(slide, +1);
  ForEachEvent(slide, [&](Spot spot, Role role) {
    const Event event(slide.time, id, role);
    Events& list = Write(spot);
    list.push_back(event);
    Event* const events = list.data();
    int index = std::ssize(list) - 1;
    for (; events[index - 1] > event; --index) events[index] = events[index - 1];
    events[index] = event;
    Account({spot, index}, +1);
  });
}

void MomentDraft::Strike(SlideId id) {
  const MomentSlide slide = std::exchange(slides_[id], {});
  Count(slide, -1);
  ForEachEvent(slide, [&](Spot spot, Role /*role*/) {
    const PauseAt at = Find(spot, slide.time, id);
    Account(at, -1);
    Events& list = Write(spot);
    list.erase(list.begin() + at.closer);
  });
}

void MomentDraft::Add(const MomentSlide& slide) {
  if (spare_ids_.empty()) {
    spare_ids_.push_back(slides_.size());
    slides_.emplace_back();
  }
  edits_.push_back({slide, spare_ids_.back(), true});
  spare_ids_.pop_back();
  Enter(edits_.back().id, slide);
}

void MomentDraft::Remove(SlideId id) {
  if (!Exists(id)) return;
  edits_.push_back({slides_[id], id, false});
  Strike(id);
}

void MomentDraft::UndoAllBut(size_t edits) {
  const size_t newly_flawed = newly_flawed_.size();
  for (; edits_.size() > edits; edits_.pop_back()) {
    const Edit& edit = edits_.back();
    if (edit.added) {
      Strike(edit.id);
      spare_ids_.push_back(edit.id);
    } else {
      Enter(edit.id, edit.slide);
    }
  }
  newly_flawed_.resize(newly_flawed);
}

void MomentDraft::Commit() {
  for (const Edit& edit : edits_) {
    if (!edit.added) spare_ids_.push_back(edit.id);
  }
  edits_.clear();
  newly_flawed_.clear();
  cost_change_ = 0;
}

// Two slides may trade places on a cell that both cross, or that blocks both.
Span MomentDraft::LeewayOf(SlideId id) const {
  Span leeway;
  ForEachEvent(slides_[id], [&](Spot spot, Role role) {
    const auto commutes = [role](Event other) {
      return role.before == role.after && other.role() == role && other.slide() != kNoSlide;
    };
    const Event* earlier = EventsOf(spot) + Find(spot, slides_[id].time, id).closer - 1;
    const Event* later = earlier + 2;
    while (commutes(*earlier)) --earlier;
    while (commutes(*later)) ++later;
    leeway = leeway & Span{earlier->moment(), later->moment()};
  });
  return leeway;
}

void MomentDraft::RetimeAny(QuickRandom& random) {
  const SlideId id = random.Below(static_cast<int>(slides_.size()));
  if (!Exists(id)) return;
  const Span leeway = LeewayOf(id);
  if (!leeway.HasRoom()) return;
  MomentSlide& slide = slides_[id];
  const Moment moment = leeway.AnyMoment(random);
  ForEachEvent(slide, [&](Spot spot, Role role) {
    const Event moved(moment, id, role);
    Event* event = Write(spot).data() + Find(spot, slide.time, id).closer;
    for (; event[-1] > moved; --event) event[0] = event[-1];
    for (; event[1] < moved; ++event) event[0] = event[1];
    *event = moved;
    ++cells_edited_;
  });
  slide.time = moment;
}

Moves MomentDraft::ToMoves() const {
  std::vector<Event> departures;
  for (SlideId id = 0; id < slides_.size(); ++id) {
    if (Exists(id)) departures.emplace_back(slides_[id].time, id, kOrigin);
  }
  std::ranges::sort(departures);
  Moves moves;
  for (const Event departure : departures) {
    const MomentSlide& slide = slides_[departure.slide()];
    moves.push_back({terrain_.layout().CellOf(slide.from), slide.direction});
  }
  return moves;
}

}  // namespace ice
