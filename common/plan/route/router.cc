#include "common/plan/route/router.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/plan/draft/timeline.h"

namespace ice {
namespace {

// The measure of effort.
constexpr int64_t kScannedCellsPerEffort = 100;
constexpr int64_t kScannedCellsPerEdited = 2;
constexpr int64_t kScannedCellsPerPriced = 2;
constexpr int64_t kScannedCellsPerTry = 10;

// The first stage ends after so many failures in a row.
constexpr int kFailedCuresBeforeSurvey = 6;

// A try is undone when this many of its new flaws have had no cure.
constexpr int kFailedCuresPerTry = 2;

constexpr size_t kRouterBytesPerCell = 2 + MomentDraft::kBytesPerCell + FlawCosts::kBytesPerCell +
                                       PathFinder::kBytesPerCell + 2 * Remoteness::kBytesPerCell;

absl::Status RouterOutOfMemory() {
  return absl::ResourceExhaustedError("routing does not fit within the memory limit");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Router>> Router::Create(const Puzzle& puzzle, const Board& hull,
                                                       Board still, const RouteSettings& settings,
                                                       uint64_t seed, const Limits& limits) {
  MemoryClaim claim(*limits.memory);
  if (!claim.Grow(SpotLayout(hull).size() * kRouterBytesPerCell)) return RouterOutOfMemory();
  return std::unique_ptr<Router>(
      new Router(puzzle, hull, std::move(still), settings, seed, limits, std::move(claim)));
}

Router::Router(const Puzzle& puzzle, const Board& hull, Board still, const RouteSettings& settings,
               uint64_t seed, const Limits& limits, MemoryClaim claim)
    : settings_(settings),
      limits_(limits),
      claim_(std::move(claim)),
      base_bytes_(claim_.bytes()),
      first_flaws_((puzzle.start ^ puzzle.end).CountBits()),
      random_(seed),
      terrain_(puzzle, hull, std::move(still)),
      costs_(terrain_.layout().size(), settings_),
      draft_(terrain_, costs_),
      paths_(terrain_, draft_, costs_, settings_, random_,
             [this] { return ClaimGrowth() && limits_.Check().ok(); }),
      tries_at_(terrain_.layout().size()) {}

void Router::Adopt(std::shared_ptr<const Sketch> sketch) {
  sketch_ = std::move(sketch);
  first_flaws_ = sketch_->flawed_cells;
}

Effort Router::effort() const {
  return (paths_.work() + draft_.cells_edited() * kScannedCellsPerEdited +
          tries_ * kScannedCellsPerTry + other_work_) /
         kScannedCellsPerEffort;
}

absl::StatusOr<std::optional<Moves>> Router::Advance(Effort effort) {
  for (const Effort until = this->effort() + effort; flaws() > 0;) {
    if (this->effort() >= until) return std::nullopt;
    Step();
    if (!ClaimGrowth()) return RouterOutOfMemory();
  }
  return draft_.ToMoves();
}

bool Router::ClaimGrowth() {
  const size_t bytes = base_bytes_ + draft_.grown_bytes() + paths_.grown_bytes();
  return bytes <= claim_.bytes() || claim_.Resize(bytes);
}

void Router::Step() {
  switch (stage_) {
    case Stage::kReading:
      return ReadRow();
    case Stage::kCopying:
      return CopySlide();
    case Stage::kCuring:
      return CureWhileEasy();
    case Stage::kSurveying:
      return Survey();
    case Stage::kPricing:
      return PriceRow();
    case Stage::kMending:
      return Mend();
  }
}

void Router::ReadRow() {
  const Board& start = terrain_.puzzle().start;
  terrain_.LayRow(row_);
  draft_.OpenRow(row_);
  other_work_ += start.width();
  if (++row_ == start.height()) stage_ = Stage::kCopying;
}

void Router::CopySlide() {
  if (!sketch_ || slides_copied_ == sketch_->slides.size()) {
    sketch_.reset();
    stage_ = Stage::kCuring;
    return;
  }
  const TickSlide& slide = sketch_->slides[slides_copied_++];
  bool allowed = !draft_.WouldOverdraw(slide.from, slide.direction);
  terrain_.layout().ForEachSpot(slide, [&](Spot spot, Role role) {
    allowed = allowed && (role == kBlocker || terrain_.IsIce(spot));
  });
  if (!allowed) return;
  constexpr Moment kMomentsPerTick = kLastMoment / (kEndTick + 1);
  const Span tick = {slide.time * kMomentsPerTick, (slide.time + 1) * kMomentsPerTick};
  draft_.Add({slide.from, slide.to, slide.direction, tick.AnyMoment(random_)});
  draft_.Commit();
}

void Router::CureWhileEasy() {
  ++tries_;
  failed_cures_ = paths_.Cure(*draft_.PickFlaw(random_), CleanNodes()) ? 0 : failed_cures_ + 1;
  draft_.Commit();
  if (failed_cures_ < kFailedCuresBeforeSurvey) return;
  from_start_.emplace(terrain_, Remoteness::From::kStart);
  from_end_.emplace(terrain_, Remoteness::From::kEnd);
  stage_ = Stage::kSurveying;
}

void Router::Survey() {
  const int64_t cells = from_start_->Refine() + from_end_->Refine();
  other_work_ += cells;
  if (cells > 0) return;
  row_ = 0;
  stage_ = Stage::kPricing;
}

void Router::PriceRow() {
  const Board& start = terrain_.puzzle().start;
  for (int x = 0; x < start.width(); ++x) {
    const Spot spot = terrain_.layout().SpotOf({x, row_});
    if (!terrain_.IsIce(spot)) continue;
    costs_.SetRemoteness(spot, from_start_->At(spot), from_end_->At(spot));
  }
  other_work_ += start.width() * kScannedCellsPerPriced;
  if (++row_ < start.height()) return;
  from_start_.reset();
  from_end_.reset();
  setup_effort_ = effort();
  stage_ = Stage::kMending;
}

void Router::Mend() {
  if (++tries_ >= next_fading_) {
    costs_.FadeBlame();
    next_fading_ = tries_ + draft_.flaws();
  }
  for (int i = 0; i < settings_.retimings; ++i) draft_.RetimeAny(random_);
  const PauseAt flaw = *draft_.PickFlaw(random_);
  costs_.Blame(flaw.spot);
  if (random_.Chance(settings_.clean_odds)) {
    paths_.Cure(flaw, CleanNodes() * NodeFactorFor(flaw.spot));
  } else {
    TryShifting(flaw);
  }
  draft_.Commit();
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
    paths_.Shift(flaw, settings_.nodes * NodeFactorFor(flaw.spot),
                 costs_.Of(flaw.spot, pause) - excess(),
                 random_.Chance(settings_.hope_odds) ? settings_.hopeful_wish : 1);
  }

  int failures = 0;
  for (size_t left = draft_.newly_flawed().size();
       left > 0 && excess() > 0 && failures < kFailedCuresPerTry;) {
    const auto new_flaw = draft_.PickFlawOn(draft_.newly_flawed()[left - 1], random_);
    if (new_flaw && paths_.Cure(*new_flaw, CleanNodes())) continue;
    failures += new_flaw ? 1 : 0;
    --left;
  }
  if (excess() > 0 || draft_.IsOverdrawn()) draft_.UndoAllBut(0);
}

// Returns a pause at either end of the slide.
PauseAt Router::RipUpASlideAt(PauseAt flaw) {
  const MomentPause pause = draft_.Get(flaw);
  const SlideId id = (random_.Coin() ? pause.opener : pause.closer).slide();
  if (id == kNoSlide) return flaw;
  const MomentSlide slide = draft_.SlideOf(id);
  draft_.Remove(id);
  return draft_.Find(random_.Coin() ? slide.from : slide.to, slide.time, id);
}

int64_t Router::CleanNodes() const {
  const int64_t cells_per_flaw = terrain_.puzzle().start.area() / draft_.flaws();
  return settings_.clean_nodes + std::llround(settings_.clean_nodes_per_cell * cells_per_flaw);
}

int Router::NodeFactorFor(Spot spot) {
  const int tries = tries_at_[spot]++ + 1;
  return std::min(tries & -tries, settings_.largest_node_factor);
}

}  // namespace ice
