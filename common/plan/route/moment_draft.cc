#include "common/plan/route/moment_draft.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace ice {
namespace {

// In slides: the room that respacing leaves for mending a flaw. A shortage may need scaffolding.
constexpr float kRoomForAShortage = 4;
constexpr float kRoomForASurplus = 1;

// Whether a slide with this role may trade places with the other on one cell: both cross it, or it
// blocks both.
bool Commutes(Role role, Event other) {
  return role.before == role.after && other.role() == role && other.slide() != kNoSlide;
}

float RoomFor(MomentPause pause) {
  if (!pause.flawed()) return 0;
  return pause.surplus() ? kRoomForASurplus : kRoomForAShortage;
}

}  // namespace

void MomentDraft::Enter(Rectangle zone, std::vector<Spot> suspects) {
  zone_ = zone;
  suspects_ = std::move(suspects);
  flaws_ = charge_ = 0;
  for (const Spot spot : suspects_) {
    flaws_ += FlawsOn(spot);
    charge_ += grid_.ChargeOf(spot);
  }
}

std::vector<Spot> MomentDraft::Leave() {
  std::erase_if(suspects_, [this](Spot spot) {
    grid_.listed(spot) = FlawsOn(spot) > 0;
    return !grid_.listed(spot);
  });
  return std::exchange(suspects_, {});
}

size_t MomentDraft::grown_bytes() const {
  return supply_.bytes_taken + suspects_.capacity() * sizeof(Spot) +
         edits_.capacity() * sizeof(Edit);
}

bool MomentDraft::MayEdit(SlideId id) const {
  if (id == kNoSlide) return false;
  const MomentSlide& slide = SlideOf(id);
  const SpotLayout& layout = terrain_.layout();
  return zone_.Contains(layout.CellOf(slide.from)) &&
         zone_.Contains(layout.CellOf(slide.to + layout.StepOf(slide.direction)));
}

bool MomentDraft::HasOverdrawn() const {
  return std::ranges::any_of(kDirections, [this](Direction line) {
    return taken_from_rim_[static_cast<int>(line)] > 0 && grid_.rim_quota().Left(line) < 0;
  });
}

int MomentDraft::FlawsOn(Spot spot) const {
  int flaws = 0;
  for (const Event* opener = EventsOf(spot); opener->moment() != kLastMoment; ++opener) {
    flaws += MomentPause{opener[0], opener[1]}.flawed() ? 1 : 0;
  }
  return flaws;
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
    grid_.listed(spot) = false;
    spot = suspects_.back();
    suspects_.pop_back();
  }
  return std::nullopt;
}

std::optional<PauseAt> MomentDraft::PickFlawOn(Spot spot, QuickRandom& random) const {
  const Event* const events = EventsOf(spot);
  std::optional<PauseAt> picked;
  for (int closer = 1, seen = 0; events[closer - 1].moment() != kLastMoment; ++closer) {
    if (MomentPause{events[closer - 1], events[closer]}.flawed() && random.Below(++seen) == 0) {
      picked = {spot, closer};
    }
  }
  return picked;
}

SlideId MomentDraft::PickSlideOn(Spot spot, QuickRandom& random) const {
  const int slides = grid_.CountEvents(spot) - 2;
  return slides > 0 ? EventsOf(spot)[1 + random.Below(slides)].slide() : kNoSlide;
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
    if (distance >= least) continue;
    const std::span events(EventsOf(spot), grid_.CountEvents(spot));
    if (std::ranges::adjacent_find(events, is_counterpart) != events.end()) {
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

void MomentDraft::Suspect(Spot spot) {
  newly_flawed_.push_back(spot);
  if (!std::exchange(grid_.listed(spot), true)) suspects_.push_back(spot);
}

// For the event that closes `at`, which has just come (+1) or is about to go (-1).
void MomentDraft::Account(PauseAt at, int sign) {
  ++cells_edited_;
  if (!grid_.listed(at.spot) && FlawsWithout(at) == 0) return;
  const int new_flaws = -sign * FlawsWithout(at);
  flaws_ += new_flaws;
  cost_change_ -= sign * CostWithout(at);
  if (new_flaws > 0) Suspect(at.spot);
}

void MomentDraft::Count(const MomentSlide& slide, int change) {
  slide_count_ += change;
  if (!terrain_.LeavesRim(slide.from, slide.direction)) return;
  grid_.rim_quota().Refund(slide.direction, -change);
  taken_from_rim_[static_cast<int>(slide.direction)] += change;
}

void MomentDraft::Insert(SlideId id, const MomentSlide& slide) {
  grid_.slide(id) = slide;
  Count(slide, +1);
  ForEachEvent(slide, [&](Spot spot, Role role) {
    Account({spot, grid_.Insert(spot, Event(slide.time, id, role), supply_)}, +1);
  });
}

void MomentDraft::Erase(SlideId id) {
  const MomentSlide slide = std::exchange(grid_.slide(id), {});
  Count(slide, -1);
  ForEachEvent(slide, [&](Spot spot, Role /*role*/) {
    const PauseAt at = Find(spot, slide.time, id);
    Account(at, -1);
    grid_.Erase(spot, at.closer);
  });
}

void MomentDraft::Add(const MomentSlide& slide) {
  edits_.push_back({slide, grid_.NewSlideId(supply_), true});
  Insert(edits_.back().id, slide);
}

void MomentDraft::Remove(SlideId id) {
  const MomentSlide& slide = SlideOf(id);
  if (slide.from == slide.to) return;
  edits_.push_back({slide, id, false});
  Erase(id);
}

void MomentDraft::RemoveSlidesEndingOn(Spot spot) {
  for (int index = grid_.CountEvents(spot) - 2; index > 0; --index) {
    const Event event = EventsOf(spot)[index];
    if (event.needs_bit() != event.leaves_bit() && MayEdit(event.slide())) Remove(event.slide());
  }
}

void MomentDraft::UndoAllBut(size_t edits) {
  const size_t newly_flawed = newly_flawed_.size();
  for (; edits_.size() > edits; edits_.pop_back()) {
    const Edit& edit = edits_.back();
    if (edit.added) {
      Erase(edit.id);
      supply_.ids.push_back(edit.id);
    } else {
      Insert(edit.id, edit.slide);
    }
  }
  newly_flawed_.resize(newly_flawed);
}

void MomentDraft::Commit() {
  for (const Edit& edit : edits_) {
    if (!edit.added) supply_.ids.push_back(edit.id);
  }
  edits_.clear();
  newly_flawed_.clear();
  cost_change_ = 0;
  taken_from_rim_ = {};
}

Span MomentDraft::LeewayOf(SlideId id) const {
  Span leeway;
  ForEachEvent(SlideOf(id), [&](Spot spot, Role role) {
    const Event* earlier = EventsOf(spot) + Find(spot, SlideOf(id).time, id).closer - 1;
    const Event* later = earlier + 2;
    while (Commutes(role, *earlier)) --earlier;
    while (Commutes(role, *later)) ++later;
    leeway = leeway & Span{earlier->moment(), later->moment()};
  });
  return leeway;
}

void MomentDraft::Retime(SlideId id, QuickRandom& random) {
  if (const Span leeway = LeewayOf(id); leeway.HasRoom()) MoveTo(id, leeway.AnyMoment(random));
}

void MomentDraft::MoveTo(SlideId id, Moment moment) {
  MomentSlide& slide = grid_.slide(id);
  ForEachEvent(slide, [&](Spot spot, Role role) {
    grid_.Replace(spot, Find(spot, slide.time, id).closer, Event(moment, id, role));
    ++cells_edited_;
  });
  slide.time = moment;
}

// Each slide counts a random amount around 1, so that no two respacings are alike.
std::vector<float> MomentDraft::ChainLengths(std::span<const SlideId> ids, int step,
                                             QuickRandom& random) {
  std::vector<float> lengths(grid_.slide_id_limit());
  for (const SlideId id : ids) {
    float longest = 0;
    ForEachEvent(SlideOf(id), [&](Spot spot, Role role) {
      ++cells_edited_;
      const Event* next = EventsOf(spot) + Find(spot, SlideOf(id).time, id).closer + step;
      while (Commutes(role, *next)) next += step;
      const float room = step < 0 ? RoomFor({next[0], next[1]}) : RoomFor({next[-1], next[0]});
      longest = std::max(longest, lengths[next->slide()] + room);
      for (const Role shared = next->role(); Commutes(shared, *next); next += step) {
        longest = std::max(longest, lengths[next->slide()] + room);
      }
    });
    lengths[id] = longest + 0.2F + 1.6F * random.Fraction();
  }
  return lengths;
}

// Of two slides that must keep their order, the later has more before it and less after it.
void MomentDraft::Respace(QuickRandom& random) {
  std::vector<SlideId> ids = grid_.SlidesInOrder();
  const std::vector<float> before = ChainLengths(ids, -1, random);
  std::ranges::reverse(ids);
  const std::vector<float> after = ChainLengths(ids, +1, random);
  for (const SlideId id : ids) {
    const double share = before[id] / (double{before[id]} + after[id]);
    MoveTo(id, 1 + static_cast<Moment>(share * (kLastMoment - 2)));
  }
}

}  // namespace ice
