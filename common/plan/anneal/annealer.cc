#include "common/plan/anneal/annealer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "common/base/flatten.h"

namespace ice {
namespace {

// Effort is counted in scanned cells. These convert other work to cells, and cells to effort.
constexpr int64_t kCellsPerEffort = 100;
constexpr int64_t kCellsPerProposal = 12;
constexpr int64_t kNodesPerCell = 30;

// An easy puzzle is done by then, and would only be led astray by the far field.
constexpr int64_t kProposalsBeforeAnyPull = 20'000;

// The far field is refreshed after this many proposals, and more if its mesh takes long.
constexpr int64_t kProposalsBetweenRefreshes = 1000;
constexpr int64_t kNodesPerProposal = 10;

// An early shortage counts this many times as much as a late surplus.
constexpr int kShortageBorrowing = 3;

// Within 0.06, from the float's exponent and a straight line through its mantissa.
float RoughLogarithm(float value) {
  const auto above_one = std::bit_cast<int32_t>(value) - std::bit_cast<int32_t>(1.0F);
  return static_cast<float>(above_one) * (std::numbers::ln2_v<float> * 0x1p-23F);
}

}  // namespace

Annealer::Annealer(std::shared_ptr<SharedTickDraft> shared, uint64_t seed)
    : shared_(std::move(shared)),
      settings_(shared_->settings()),
      borrowing_per_tick_(settings_.borrowing_cost / (kShortageBorrowing * kEndTick)),
      claim_(shared_->memory()),
      random_(seed),
      draft_(shared_->records()),
      field_(shared_->hull(), settings_.attraction, shared_->near_field()),
      blame_(settings_.recent_blame, settings_.lasting_blame, settings_.rim_blame),
      proposer_(draft_, shared_->hull(), settings_.odds, random_) {
  shared_->AddAnnealer();
}

int64_t Annealer::flawed_cells() const {
  return shared_->is_split() || !visit_ ? shared_->flawed_cells() : std::ssize(draft_.suspects());
}

Effort Annealer::effort() const {
  return (proposals_ * kCellsPerProposal + proposer_.cells_scanned() + other_work_) /
         kCellsPerEffort;
}

absl::StatusOr<std::optional<Moves>> Annealer::Advance(Effort effort) {
  for (const Effort until = this->effort() + effort; this->effort() < until;) {
    if (!visit_) {
      const int64_t cells = shared_->DoChore();
      other_work_ += cells;
      if (cells == 0 && !BeginVisit()) break;
    } else {
      if (proposals_ >= next_round_) RunRound();
      const std::optional<Spot> flawed = draft_.PickFlawedSpot(random_);
      if (flawed && proposals_ < visit_end_) {
        ++proposals_;
        if (!Propose(*flawed)) continue;
      } else if (EndVisit()) {
        draft_.Enter({0, 0, shared_->hull().width(), shared_->hull().height()}, {});
        return draft_.ToMoves();
      }
    }
    if (!ClaimGrowth()) return AnnealerOutOfMemory();
  }
  return std::nullopt;
}

bool Annealer::BeginVisit() {
  visit_ = shared_->BeginVisit(random_);
  if (!visit_) return false;
  visit_end_ = proposals_ + visit_->proposals;
  draft_.Enter(visit_->zone.cells, std::move(visit_->zone.suspects));
  field_.Enter(draft_.zone(), visit_->far_field);
  for (const Spot spot : draft_.suspects()) {
    field_.CountInLines(draft_.records().CellOf(spot),
                        draft_.records().Read(spot).timeline.charge());
  }
  if (visit_->first_round > 0) blame_.SetRound(visit_->first_round);
  next_round_ = next_refresh_ = proposals_;
  return true;
}

bool Annealer::EndVisit() {
  visit_->zone.suspects = draft_.Leave();
  return shared_->EndVisit(*std::exchange(visit_, std::nullopt), field_.far());
}

void Annealer::RunRound() {
  const int64_t flaws = std::ssize(draft_.suspects());
  blame_.RunRound(draft_);
  ++visit_->rounds;
  next_round_ = proposals_ + settings_.proposals_per_round * flaws;
  if (proposals_ >= next_refresh_ &&
      std::max(proposals_, shared_->proposals()) >= kProposalsBeforeAnyPull) {
    // The pull grows as flaws get rare. Many would all follow it at once, and overshoot.
    const int64_t nodes = field_.Refresh(std::sqrt(shared_->bits()) / (flawed_cells() + 1));
    other_work_ += nodes / kNodesPerCell;
    next_refresh_ = proposals_ + kProposalsBetweenRefreshes + nodes / kNodesPerProposal;
  }
}

bool Annealer::ClaimGrowth() {
  // Reading out the moves takes a sorted list of the slides.
  const size_t bytes = (shared_->is_split() ? 0 : draft_.records().record_bytes()) +
                       draft_.suspects().capacity() * sizeof(Spot) + field_.bytes() +
                       std::max<int64_t>(0, draft_.slide_count()) * 3 * sizeof(TickSlide);
  return bytes <= claim_.bytes() || claim_.Resize(bytes);
}

ICE_FLATTEN bool Annealer::Propose(Spot flawed) {
  const std::optional<Proposer::Target> target = proposer_.ChooseTarget(flawed);
  if (!target) return false;
  if (!target->revise) return TryAdding(target->anchor);
  const std::optional<TickSlide> slide = draft_.SlideAt(target->anchor.spot, target->anchor.tick);
  if (!slide) return false;
  return random_.Chance(settings_.odds.drop) ? TryDropping(*slide) : TryReplacing(*slide);
}

bool Annealer::TryAdding(const Anchor& anchor) {
  const std::optional<TickSlide> slide = proposer_.Aim(anchor);
  if (!slide || !Accept(CostOf(*slide), slide->from, slide->to)) return false;
  draft_.Add(*slide);
  draft_.Inspect(*slide);
  return true;
}

bool Annealer::TryDropping(const TickSlide& slide) {
  if (!Accept(-CostOf(slide), slide.to, slide.from)) return false;
  draft_.Remove(slide);
  draft_.Inspect(slide);
  return true;
}

bool Annealer::TryReplacing(const TickSlide& slide) {
  draft_.Remove(slide);
  const Anchor anchor = proposer_.Reanchor(slide);
  if (const std::optional<TickSlide> other = proposer_.Aim(anchor); other && *other != slide) {
    // The slides share one end, so a single unit of charge moves between their other ends.
    const Spot from = anchor.is_origin ? slide.to : other->from;
    const Spot to = anchor.is_origin ? other->to : slide.from;
    if (Accept(CostOf(*other) - CostOf(slide), from, to)) {
      draft_.Add(*other);
      draft_.Inspect(*other);
      draft_.Inspect(slide);
      return true;
    }
  }
  draft_.Add(slide);
  return false;
}

float Annealer::CostOf(const TickSlide& slide) {
  float cost = settings_.slide_cost;
  draft_.records().ForEachSpot(slide, [&](Spot spot, Role role) {
    const CellRecord& record = draft_.records().Read(spot);
    const TickPause whole = record.timeline.Around(slide.time);
    if (role.before == role.after && whole.left == role.before && !whole.flawed()) return;
    const float flaw_cost = settings_.flaw_cost + blame_.Of(record);
    cost += CostOf({whole.opens, slide.time, whole.left, role.before}, flaw_cost) +
            CostOf({slide.time, whole.closes, role.after, whole.wanted}, flaw_cost) -
            CostOf(whole, flaw_cost);
  });
  return cost;
}

float Annealer::CostOf(TickPause pause, float flaw_cost) const {
  // Arithmetic instead of branches, which would be unpredictable.
  constexpr int kMiddleTick = (kEndTick + 1) / 2;
  const int surplus = static_cast<int>(pause.left) & static_cast<int>(!pause.wanted);
  const int shortage = static_cast<int>(pause.wanted) & static_cast<int>(!pause.left);
  const int borrowed = surplus * (pause.opens - kMiddleTick) +
                       shortage * kShortageBorrowing * (kMiddleTick - pause.closes);
  return flaw_cost * (surplus + shortage) + borrowing_per_tick_ * borrowed;
}

bool Annealer::Accept(float cost, Spot from, Spot to) {
  const Cell source = draft_.records().CellOf(from);
  const Cell sink = draft_.records().CellOf(to);
  const bool from_rim = draft_.records().OnRim(source);
  const bool to_rim = draft_.records().OnRim(sink);
  const float temperature = settings_.temperature + (from_rim && to_rim ? settings_.rim_heat : 0);
  const float tolerance = -temperature * RoughLogarithm(1 - random_.Fraction());
  if (cost + field_.TransferCost(source, sink) > tolerance) return false;
  if (from_rim || to_rim) {
    if (!shared_->rim_quota().Allows(source, sink)) return false;
    shared_->rim_quota().Transfer(source, sink);
  }
  field_.Transfer(source, sink);
  return true;
}

}  // namespace ice
