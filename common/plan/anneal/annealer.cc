#include "common/plan/anneal/annealer.h"

#include <bit>
#include <numbers>
#include <utility>

#include "common/base/flatten.h"

namespace ice {
namespace {

// The measure of effort.
constexpr int64_t kCellsPerEffort = 100;
constexpr int64_t kCellsPerProposal = 12;
constexpr int64_t kCellsPerCharge = 30;

// Respacing costs about as much as three proposals per slide. It cannot pause, so the largest
// drafts go without.
constexpr int64_t kProposalsPerSlideBetweenRespacings = 200;
constexpr int64_t kMaxSlidesToRespace = 10'000;

// An early shortage counts this many times as much as a late surplus.
constexpr int kShortageBorrowing = 3;

// Within 0.06, from the float's exponent and a straight line through its mantissa.
float RoughLogarithm(float value) {
  const auto above_one = std::bit_cast<int32_t>(value) - std::bit_cast<int32_t>(1.0F);
  return static_cast<float>(above_one) * (std::numbers::ln2_v<float> * 0x1p-23F);
}

absl::Status AnnealerOutOfMemory() {
  return absl::ResourceExhaustedError("annealing does not fit within the memory limit");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Annealer>> Annealer::Create(const Puzzle& puzzle, const Board& hull,
                                                           const AnnealSettings& settings,
                                                           uint64_t seed, MemoryBudget& memory) {
  MemoryClaim claim(memory);
  if (!claim.Grow(SiteGrid::IndexBytes(hull) + ChargeField::Bytes(hull)))
    return AnnealerOutOfMemory();
  return std::unique_ptr<Annealer>(new Annealer(puzzle, hull, settings, seed, std::move(claim)));
}

Annealer::Annealer(const Puzzle& puzzle, const Board& hull, const AnnealSettings& settings,
                   uint64_t seed, MemoryClaim claim)
    : puzzle_(puzzle),
      settings_(settings),
      borrowing_per_tick_(settings.borrowing_cost / (kShortageBorrowing * kEndTick)),
      claim_(std::move(claim)),
      base_bytes_(claim_.bytes()),
      random_(seed),
      draft_(puzzle, hull),
      field_(hull, settings.attraction),
      blame_(settings.recent_blame, settings.lasting_blame, settings.rim_blame),
      proposer_(draft_, hull, settings_.odds, random_) {}

Effort Annealer::effort() const {
  return (proposals_ * kCellsPerProposal + proposer_.cells_scanned() + other_work_) /
         kCellsPerEffort;
}

absl::StatusOr<std::optional<Moves>> Annealer::Advance(Effort effort) {
  for (const Effort until = this->effort() + effort; this->effort() < until;) {
    if (puzzle_.start.Contains(next_to_charge_)) {
      ChargeNextWord();
    } else {
      if (proposals_ >= next_round_) DoChores();
      const std::optional<Spot> flawed = draft_.PickFlawedSpot(random_);
      if (!flawed) return draft_.ToMoves();
      ++proposals_;
      if (!Propose(*flawed)) continue;
    }
    if (!ClaimGrowth()) return AnnealerOutOfMemory();
  }
  return std::nullopt;
}

void Annealer::ChargeNextWord() {
  const auto [x, y] = next_to_charge_;
  const int index = x / Board::kWordBits;
  uint64_t differences = puzzle_.start.Row(y)[index] ^ puzzle_.end.Row(y)[index];
  for (; differences != 0; differences &= differences - 1) {
    const Cell cell = {x + std::countr_zero(differences), y};
    draft_.Suspect(draft_.sites().SpotOf(cell));
    field_.Add(cell, puzzle_.start.Has(cell) ? +1 : -1);
    other_work_ += kCellsPerCharge;
  }
  ++other_work_;
  next_to_charge_.x += Board::kWordBits;
  if (next_to_charge_.x >= puzzle_.start.width()) next_to_charge_ = {0, y + 1};
}

void Annealer::DoChores() {
  blame_.RunRound(draft_);
  next_round_ = proposals_ + settings_.proposals_per_round * flawed_cells();
  if (proposals_ >= next_respacing_ && draft_.slide_count() <= kMaxSlidesToRespace) {
    draft_.Respace();
    next_respacing_ =
        proposals_ + kProposalsPerSlideBetweenRespacings * (draft_.slide_count() + flawed_cells());
  }
}

bool Annealer::ClaimGrowth() {
  // Reading out the moves takes a sorted list of the slides.
  const size_t bytes =
      base_bytes_ + draft_.grown_bytes() + draft_.slide_count() * 3 * sizeof(TimedSlide);
  return bytes <= claim_.bytes() || claim_.Resize(bytes);
}

ICE_FLATTEN bool Annealer::Propose(Spot flawed) {
  const std::optional<Proposer::Target> target = proposer_.ChooseTarget(flawed);
  if (!target) return false;
  if (!target->revise) return TryAdding(target->anchor);
  const TimedSlide slide = draft_.SlideAt(target->anchor.spot, target->anchor.tick);
  return random_.Chance(settings_.odds.drop) ? TryDropping(slide) : TryReplacing(slide);
}

bool Annealer::TryAdding(const Anchor& anchor) {
  const std::optional<TimedSlide> slide = proposer_.Aim(anchor);
  if (!slide || !Accept(CostOf(*slide), slide->from, slide->to)) return false;
  draft_.Add(*slide);
  draft_.Inspect(*slide);
  return true;
}

bool Annealer::TryDropping(const TimedSlide& slide) {
  if (!Accept(-CostOf(slide), slide.to, slide.from)) return false;
  draft_.Remove(slide);
  draft_.Inspect(slide);
  return true;
}

bool Annealer::TryReplacing(const TimedSlide& slide) {
  draft_.Remove(slide);
  const Anchor anchor = proposer_.Reanchor(slide);
  if (const std::optional<TimedSlide> other = proposer_.Aim(anchor); other && *other != slide) {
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

float Annealer::CostOf(const TimedSlide& slide) {
  float cost = settings_.slide_cost;
  draft_.ForEachSpot(slide, [&](Spot spot, Role role) {
    const Site& site = draft_.sites().Read(spot);
    const Interval whole = site.timeline.Around(slide.tick);
    if (role.before == role.after && whole.left == role.before && !whole.flawed()) return;
    const float flaw_cost = settings_.flaw_cost + blame_.Of(site);
    cost += CostOf({whole.opens, slide.tick, whole.left, role.before}, flaw_cost) +
            CostOf({slide.tick, whole.closes, role.after, whole.wanted}, flaw_cost) -
            CostOf(whole, flaw_cost);
  });
  return cost;
}

float Annealer::CostOf(Interval interval, float flaw_cost) const {
  // Arithmetic instead of branches, which would be unpredictable.
  constexpr int kMiddleTick = (kEndTick + 1) / 2;
  const int surplus = static_cast<int>(interval.left) & static_cast<int>(!interval.wanted);
  const int shortage = static_cast<int>(interval.wanted) & static_cast<int>(!interval.left);
  const int borrowed = surplus * (interval.opens - kMiddleTick) +
                       shortage * kShortageBorrowing * (kMiddleTick - interval.closes);
  return flaw_cost * (surplus + shortage) + borrowing_per_tick_ * borrowed;
}

bool Annealer::Accept(float cost, Spot from, Spot to) {
  const Cell source = draft_.sites().CellOf(from);
  const Cell sink = draft_.sites().CellOf(to);
  const bool on_rim = draft_.sites().OnRim(source) && draft_.sites().OnRim(sink);
  const float temperature = settings_.temperature + (on_rim ? settings_.rim_heat : 0);
  const float tolerance = -temperature * RoughLogarithm(1 - random_.Fraction());
  if (cost + field_.TransferCost(source, sink) > tolerance) return false;
  if (field_.OverdrawsAnEdge(source, sink)) return false;
  field_.Transfer(source, sink);
  return true;
}

}  // namespace ice
