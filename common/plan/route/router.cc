#include "common/plan/route/router.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "common/plan/draft/for_each_cell.h"
#include "common/plan/route/rim_plan.h"

namespace ice {
namespace {

// Effort is counted in scanned cells. These convert other work to cells, and cells to effort.
constexpr int64_t kScannedCellsPerEffort = 100;
constexpr int64_t kScannedCellsPerEdited = 2;
constexpr int64_t kScannedCellsPerTry = 10;

// Respacing needs the whole board and cannot pause, so split and large drafts go without.
constexpr int64_t kMostMomentSlidesToRespace = 10'000;

// Respacing a tiny draft is counted as this much, or it would happen at every try.
constexpr Effort kLeastRespacingEffort = 10;

// A visit that takes only clean paths ends after so many failures in a row.
constexpr int kFailedCuresOfACleanVisit = 6;

// Along a strip, a clean path seldom gets further than this many times its width.
constexpr int kWidthsOfACleanPath = 16;

// A try is undone when this many of its new flaws have had no cure.
constexpr int kFailedCuresPerTry = 2;

}  // namespace

Router::Router(std::shared_ptr<SharedMomentDraft> shared, uint64_t seed, const Limits& limits)
    : shared_(std::move(shared)),
      settings_(shared_->settings()),
      layout_(shared_->terrain().layout()),
      limits_(limits),
      claim_(*limits.memory),
      random_(seed),
      costs_(shared_->cell_costs(), layout_, settings_),
      draft_(shared_->terrain(), shared_->events(), costs_),
      paths_(shared_->terrain(), draft_, costs_, shared_->search_marks(), settings_, random_,
             [this] { return ClaimGrowth() && limits_.Check().ok(); }) {
  shared_->AddRouter();
}

int64_t Router::flaws() const {
  return shared_->is_split() || !visit_ ? shared_->flawed_cells() : draft_.flaws();
}

Effort Router::effort() const {
  return (paths_.work() + draft_.cells_edited() * kScannedCellsPerEdited +
          tries_ * kScannedCellsPerTry + other_work_) /
         kScannedCellsPerEffort;
}

absl::StatusOr<std::optional<Moves>> Router::Advance(Effort effort) {
  if (tries_ == 0 && !shared_->is_split() && shared_->flawed_cells() == 0) return Moves();
  for (const Effort until = this->effort() + effort; this->effort() < until;) {
    if (!visit_) {
      const int64_t cells = shared_->DoChore();
      other_work_ += cells;
      if (cells == 0 && !BeginVisit()) break;
      continue;
    }
    const bool goes_on = Work();
    if (!ClaimGrowth()) return RouterOutOfMemory();
    if (!goes_on && EndVisit()) return shared_->events().ToMoves();
  }
  return std::nullopt;
}

bool Router::BeginVisit() {
  visit_ = shared_->BeginVisit(random_);
  if (!visit_) return false;
  visit_end_ = tries_ + visit_->tries;
  failed_cures_ = 0;
  draft_.Enter(visit_->zone.cells, std::move(visit_->zone.suspects));
  next_fading_ = tries_ + draft_.flaws();
  return true;
}

bool Router::EndVisit() {
  costs_.StoreBlame(draft_.zone());
  visit_->zone.suspects = draft_.Leave();
  return shared_->EndVisit(*std::exchange(visit_, std::nullopt));
}

bool Router::ClaimGrowth() {
  const size_t bytes = draft_.grown_bytes() + paths_.grown_bytes();
  return bytes <= claim_.bytes() || claim_.Resize(bytes);
}

bool Router::Work() {
  if (visit_->purpose == SharedMomentDraft::Purpose::kPlanRim) {
    LayRimPlan();
    return false;
  }
  const bool curing = visit_->purpose == SharedMomentDraft::Purpose::kCure;
  if (curing) {
    TryCuring();
  } else {
    TryMending();
  }
  if (draft_.flaws() == std::abs(draft_.charge())) return false;  // None has a counterpart here.
  return curing ? failed_cures_ < kFailedCuresOfACleanVisit : tries_ < visit_end_;
}

void Router::LayRimPlan() {
  for (const MomentSlide& slide : PlanRim(shared_->terrain())) draft_.Add(slide);
  draft_.Commit();
  draft_.Respace(random_);
}

void Router::TryCuring() {
  ++tries_;
  failed_cures_ = paths_.Cure(*draft_.PickFlaw(random_), CleanNodes(settings_.clean_nodes_per_cell))
                      ? 0
                      : failed_cures_ + 1;
  draft_.Commit();
}

void Router::TryMending() {
  if (++tries_ >= next_fading_) {
    costs_.FadeBlame(draft_.zone());
    next_fading_ = tries_ + draft_.flaws();
  }
  RespaceIfDue();
  const Spot flawed = PickFlawedSpot();
  if (ClearIfStuck(flawed)) return;
  costs_.Blame(flawed);
  RetimeAround(flawed);
  const PauseAt flaw = *draft_.PickFlawOn(flawed, random_);
  if (random_.Chance(settings_.clean_odds)) {
    paths_.Cure(flaw, CleanNodes(settings_.clean_nodes_per_cell) * NodeFactorFor(flawed));
  } else {
    TryShifting(flaw);
  }
  draft_.Commit();
}

Spot Router::PickFlawedSpot() {
  PauseAt flaw = *draft_.PickFlaw(random_);
  while (draft_.Get(flaw).surplus() && random_.Chance(settings_.surplus_skip_odds)) {
    flaw = *draft_.PickFlaw(random_);
  }
  return flaw.spot;
}

bool Router::ClearIfStuck(Spot flawed) {
  if ((shared_->tries_at(flawed) + 1) % settings_.tries_per_clearing != 0) return false;
  ++shared_->tries_at(flawed);
  const auto [x, y] = layout_.CellOf(flawed);
  const int radius = random_.Between(1, settings_.largest_clearing_radius);
  ForEachCell(Intersection(Inset({x, y, 1, 1}, -radius), draft_.zone()),
              [this](Cell cell) { draft_.RemoveSlidesEndingOn(layout_.SpotOf(cell)); });
  draft_.Commit();
  return true;
}

void Router::RespaceIfDue() {
  const Effort before = effort();
  if (before < next_respacing_ || shared_->is_split()) return;
  if (draft_.slide_count() > kMostMomentSlidesToRespace) return;
  draft_.Respace(random_);
  next_respacing_ =
      effort() + settings_.respacing_interval * (effort() - before + kLeastRespacingEffort);
}

// Wanders from slide to slide, since those that share a cell are the ones that pin each other.
void Router::RetimeAround(Spot flawed) {
  Spot spot = flawed;
  for (int i = 0; i < settings_.retimings; ++i) {
    const SlideId id = draft_.PickSlideOn(spot, random_);
    if (draft_.MayEdit(id) && !random_.Chance(settings_.retiming_jump_odds)) {
      draft_.Retime(id, random_);
      const MomentSlide& slide = draft_.SlideOf(id);
      const std::array ends = {slide.from, slide.to, slide.to + layout_.StepOf(slide.direction)};
      spot = ends[random_.Below(ends.size())];
    } else {
      const int reach = settings_.retiming_jump;
      const Cell center = layout_.CellOf(flawed);
      const auto [x, y, width, height] = draft_.zone();
      const auto near = [&](int middle, int first, int count) {
        return random_.Between(std::max(middle - reach, first),
                               std::min(middle + reach, first + count - 1));
      };
      spot = layout_.SpotOf({near(center.x, x, width), near(center.y, y, height)});
    }
  }
}

void Router::TryShifting(PauseAt flaw) {
  const float tolerance = -settings_.temperature * std::log(1 - random_.Fraction());
  const int64_t slides = draft_.slide_count();
  const auto excess = [&] {
    return draft_.cost_change() + settings_.slide_cost * (draft_.slide_count() - slides) -
           tolerance;
  };

  if (random_.Chance(settings_.rip_odds)) flaw = RipUpASlideAt(flaw);
  if (const MomentPause pause = draft_.Get(flaw); pause.flawed()) {
    const float share = pause.surplus() ? settings_.surplus_node_share : 1;
    paths_.Shift(flaw, std::lround(share * settings_.nodes * NodeFactorFor(flaw.spot)),
                 costs_.Of(flaw.spot, pause) - excess(),
                 random_.Chance(settings_.hope_odds) ? settings_.hopeful_wish : 1);
  }

  int failures = 0;
  for (size_t left = draft_.newly_flawed().size();
       left > 0 && excess() > 0 && failures < kFailedCuresPerTry;) {
    const auto new_flaw = draft_.PickFlawOn(draft_.newly_flawed()[left - 1], random_);
    if (new_flaw && paths_.Cure(*new_flaw, CleanNodes(settings_.follow_up_nodes_per_cell)))
      continue;
    failures += new_flaw ? 1 : 0;
    --left;
  }
  if (excess() > 0 || draft_.HasOverdrawn()) draft_.UndoAllBut(0);
}

// Returns a pause at either end of the slide.
PauseAt Router::RipUpASlideAt(PauseAt flaw) {
  const MomentPause pause = draft_.Get(flaw);
  const SlideId id = (random_.Coin() ? pause.opener : pause.closer).slide();
  if (!draft_.MayEdit(id)) return flaw;
  const MomentSlide slide = draft_.SlideOf(id);
  draft_.Remove(id);
  return draft_.Find(random_.Coin() ? slide.from : slide.to, slide.time, id);
}

int64_t Router::CleanNodes(float per_cell) const {
  const auto [x, y, width, height] = draft_.zone();
  const int64_t reach = int64_t{kWidthsOfACleanPath} * std::min(width, height);
  const int64_t cells_per_flaw =
      std::min(int64_t{width} * height / draft_.flaws(), reach * std::min(width, height));
  return settings_.clean_nodes + std::llround(per_cell * cells_per_flaw);
}

int Router::NodeFactorFor(Spot spot) {
  const int tries = shared_->tries_at(spot)++ + 1;
  return std::min(tries & -tries, settings_.largest_node_factor);
}

}  // namespace ice
