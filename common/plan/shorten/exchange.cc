#include "common/plan/shorten/exchange.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace ice {
namespace {

// The measure of effort.
constexpr int64_t kCellsPerExchangeEffort = 120;
constexpr int64_t kCellsPerEdit = 8;

// Long chains find most of the gains on a large board, but a search that is lost should end.
constexpr int kShortestChainLimit = 8;
constexpr int kLongestChainLimit = 80;
constexpr int kEditsToTry = 1000;

// The chances that a chain may fall two slides behind, and that it may have four flaws at once.
// Either makes the search many times larger, but some blockers can be changed in no other way.
constexpr float kChanceOfMoreSlack = 0.05F;
constexpr float kChanceOfMoreFlaws = 0.05F;

// A chain of two edits only gives a slide another tick. That helps, but far less than a real
// change.
constexpr float kWeightOfRetiming = 0.1F;

// The chance that a real change is taken at once, without looking on for a gain.
constexpr float kChanceToSettle = 0.3F;

}  // namespace

Exchanger::Exchanger(const Patch& patch, uint64_t seed) : random_(seed), grid_(patch, random_) {}

Effort Exchanger::effort() const { return cells_visited_ / kCellsPerExchangeEffort; }

void Exchanger::Advance(Effort effort, float heat) {
  for (const Effort until = this->effort() + effort; this->effort() < until;) TryExchange(heat);
}

void Exchanger::TryExchange(float heat) {
  ++cells_visited_;
  const std::vector<Place>& places = grid_.used_places();
  const Place place = places[random_.Below(static_cast<int>(places.size()))];
  const Ticks departures = grid_.DeparturesFrom(place);
  if (departures == 0) return;

  ++exchanges_;
  slack_ = random_.Chance(kChanceOfMoreSlack) ? 2 : 1;
  max_flaws_ = random_.Chance(kChanceOfMoreFlaws) ? Flaws::kMost : 2;
  max_edits_ = random_.Between(kShortestChainLimit, kLongestChainLimit);
  edits_to_try_ = kEditsToTry;
  least_saved_ = random_.Chance(heat) ? -1 : 0;
  surplus_first_ = random_.Coin();
  chosen_.clear();
  total_weight_ = 0;
  Follow({grid_.SlideAt(place, AnyTickOf(departures)), false}, {}, 0);
  for (const Edit& edit : chosen_) Make(edit, /*pinned=*/false);
}

// Makes the edit, searches on from there, and takes it back. `saved` counts the slides removed so
// far, less those added. True when the search is over.
bool Exchanger::Follow(const Edit& edit, const Flaws& before, int saved) {
  Make(edit, /*pinned=*/true);  // To remove it again would be going in circles.
  chain_.push_back(edit);
  saved += edit.adds ? -1 : 1;
  Flaws flaws;
  bool over = --edits_to_try_ < 0;
  if (!over && FindFlaws(edit.slide, before, flaws)) {
    over = flaws.count == 0 ? Conclude(saved) : Mend(flaws, saved);
  }
  chain_.pop_back();
  Make({edit.slide, !edit.adds}, /*pinned=*/false);
  return over;
}

// False if there are too many.
bool Exchanger::FindFlaws(const PlacedSlide& edited, const Flaws& before, Flaws& after) {
  const auto note = [&](Place place) {
    const Ticks flaws = grid_[place].flaws();
    const auto noted = std::span(after.places).first(after.cells);
    if (flaws == 0 || std::ranges::find(noted, place) != noted.end()) return true;
    for (Ticks rest = flaws; rest != 0; rest &= rest - 1) ++after.count;
    if (after.count > max_flaws_) return false;
    after.places[after.cells++] = place;
    return true;
  };
  if (!std::ranges::all_of(std::span(before.places).first(before.cells), note)) return false;
  // No edit gives a first flaw to a cell that its slide only crosses or stops against.
  return surplus_first_ ? note(edited.to) && note(edited.from)
                        : note(edited.from) && note(edited.to);
}

bool Exchanger::Conclude(int saved) {
  if (saved < least_saved_) return false;
  const bool retimes = chain_.size() <= 2;
  const float weight = retimes ? kWeightOfRetiming : 1;
  total_weight_ += weight;
  if (saved > 0 || random_.Fraction() * total_weight_ < weight) chosen_ = chain_;
  return saved > 0 || (!retimes && random_.Chance(kChanceToSettle));
}

bool Exchanger::IsNewVisit(Place place, int tick, int lead) {
  const uint32_t flaw = static_cast<uint32_t>(place) * 64 + tick;
  Visit& visit = visits_[flaw * 0x9E3779B1U >> (32 - kVisitBits)];
  if (visit.exchange == exchanges_ && visit.flaw == flaw && visit.lead >= lead) return false;
  visit = {exchanges_, flaw, lead};
  return true;
}

bool Exchanger::Mend(const Flaws& flaws, int saved) {
  // As a rule, a surplus and a shortage take one more slide.
  const int pairs = flaws.count / 2;
  const int lead = saved - pairs;
  const int spare_edits = max_edits_ - static_cast<int>(chain_.size()) - pairs;
  if (lead < -slack_ || spare_edits < 0) return false;

  const Place place = flaws.places[flaws.cells - 1];
  const CellHistory& cell = grid_[place];
  const int closes = std::countr_zero(cell.flaws());
  const int opens = cell.EventBefore(closes);
  if (pairs == 1 && !IsNewVisit(place, closes, lead)) return false;
  const size_t first = candidates_.size();
  for (const int tick : {opens, closes}) {
    if ((cell.pinned >> tick & 1) == 0) candidates_.push_back({grid_.SlideAt(place, tick), false});
  }
  const Ticks pause = (Ticks{1} << closes) - (Ticks{2} << opens);
  const bool must_cancel = lead == -slack_ || spare_edits < 2;
  if ((cell.left >> closes & 1) != 0) {
    ListDepartures(place, pause, must_cancel);
  } else {
    ListArrivals(place, pause, must_cancel);
  }

  bool over = false;
  while (candidates_.size() > first && !over) {
    Edit& picked = candidates_[first + random_.Below(static_cast<int>(candidates_.size() - first))];
    const Edit edit = std::exchange(picked, candidates_.back());
    candidates_.pop_back();
    over = Follow(edit, flaws, saved);
  }
  candidates_.resize(first);
  return over;
}

// The slides that take a surplus away. With `must_cancel`, only those that bring it to a shortage.
void Exchanger::ListDepartures(Place from, Ticks pause, bool must_cancel) {
  for (const Direction direction : kDirections) {
    const int step = grid_.StepOf(direction);
    Ticks open = pause;
    for (Place to = from + step; (open &= grid_[to].may_cross()) != 0; to += step) {
      ++cells_visited_;
      const CellHistory& stop = grid_[to];
      const Ticks ticks = open & ~stop.left & grid_[to + step].may_block();
      ListAtEachPause({from, to, direction}, stop, must_cancel ? ticks & stop.wanted : ticks);
    }
  }
}

// The slides that fill a shortage. With `must_cancel`, only those that take a surplus for that.
void Exchanger::ListArrivals(Place to, Ticks pause, bool must_cancel) {
  for (const Direction direction : kDirections) {
    const int step = grid_.StepOf(direction);
    Ticks open = pause & grid_[to + step].may_block();
    for (Place from = to - step; open != 0; open &= grid_[from].may_cross(), from -= step) {
      ++cells_visited_;
      const CellHistory& origin = grid_[from];
      const Ticks ticks = open & ~origin.events & origin.left;
      ListAtEachPause({from, to, direction}, origin, must_cancel ? ticks & ~origin.wanted : ticks);
    }
  }
}

// Ticks between the same two events of the far end lead to much the same, so one stands for all.
void Exchanger::ListAtEachPause(PlacedSlide slide, const CellHistory& far_end, Ticks ticks) {
  while (ticks != 0) {
    const Ticks alike = ticks & far_end.PauseAround(std::countr_zero(ticks));
    slide.tick = AnyTickOf(alike);
    candidates_.push_back({slide, true});
    ticks ^= alike;
  }
}

// Of a set that is not empty.
int Exchanger::AnyTickOf(Ticks ticks) {
  const int from = random_.Between(std::countr_zero(ticks), std::bit_width(ticks) - 1);
  return from + std::countr_zero(ticks >> from);
}

void Exchanger::Make(const Edit& edit, bool pinned) {
  cells_visited_ +=
      kCellsPerEdit + (edit.slide.to - edit.slide.from) / grid_.StepOf(edit.slide.direction);
  if (edit.adds) {
    grid_.Add(edit.slide, pinned);
  } else {
    grid_.Remove(edit.slide);
  }
}

}  // namespace ice
