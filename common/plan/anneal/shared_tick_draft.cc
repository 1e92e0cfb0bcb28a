#include "common/plan/anneal/shared_tick_draft.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "common/plan/anneal/tick_draft.h"

namespace ice {
namespace {

// One tile between two zones keeps their charges' fields apart.
constexpr int kTileSide = 32;
static_assert(kTileSide >= 2 * NearField::kReach + 1);

// The cells around this many flaws fit in a core's cache.
constexpr int64_t kMostFlawsOfAZone = 300;

// The last few flaws are not shared out: they need room more than they need threads.
constexpr int64_t kFewestFlawsOfAZone = 4;
constexpr int kMostSharesOfTheFlaws = 6;

// How long an annealer stays in a zone. Longer keeps it in the cache, but lets it settle on
// slides that ignore what is outside.
constexpr int64_t kProposalsPerFlawInAZone = 60;
constexpr int64_t kFewestProposalsInAZone = 3'000;

// Respacing costs about as much as three proposals per slide. It cannot pause, so the largest
// drafts go without.
constexpr int64_t kProposalsPerSlideBetweenRespacings = 200;
constexpr int64_t kMostSlidesToRespace = 200'000;

int64_t ProposalsToRespacing(int64_t slides_and_flaws) {
  if (slides_and_flaws > kMostSlidesToRespace) return std::numeric_limits<int64_t>::max() / 2;
  return kProposalsPerSlideBetweenRespacings * (slides_and_flaws + 1);
}

// Work is counted in scanned cells, and these say how many each step is worth.
constexpr int64_t kCellsPerCharge = 30;
constexpr int64_t kCellsPerRespacedSlide = 40;

}  // namespace

absl::Status AnnealerOutOfMemory() {
  return absl::ResourceExhaustedError("annealing does not fit within the memory limit");
}

absl::StatusOr<std::shared_ptr<SharedTickDraft>> SharedTickDraft::Create(
    const Puzzle& puzzle, const Board& hull, const AnnealSettings& settings, DraftLayout layout,
    MemoryBudget& memory) {
  const bool split = layout == DraftLayout::kSplit;
  MemoryClaim claim(memory);
  if (!claim.Grow(RecordGrid::IndexBytes(hull) + NearField::Bytes(hull) +
                  (split ? hull.area() * (sizeof(CellRecord) + sizeof(Spot)) : 0))) {
    return AnnealerOutOfMemory();
  }
  return std::shared_ptr<SharedTickDraft>(
      new SharedTickDraft(puzzle, hull, settings, split, memory, std::move(claim)));
}

SharedTickDraft::SharedTickDraft(const Puzzle& puzzle, const Board& hull,
                                 const AnnealSettings& settings, bool split, MemoryBudget& memory,
                                 MemoryClaim claim)
    : puzzle_(puzzle),
      hull_(hull),
      settings_(settings),
      split_(split),
      bits_(puzzle.start.CountBits()),
      memory_(memory),
      claim_(std::move(claim)),
      records_(puzzle, hull),
      near_field_(hull),
      rim_quota_(puzzle),
      flawed_cells_((puzzle.start ^ puzzle.end).CountBits()),
      far_field_(hull),
      zones_(hull, split ? kTileSide : Board::kMaxSide,
             [this](Spot spot) { return records_.Read(spot).timeline.charge(); }),
      proposals_to_respacing_(ProposalsToRespacing(flawed_cells_)) {}

void SharedTickDraft::AddAnnealer() {
  const std::scoped_lock lock(mutex_);
  ++annealers_;
}

int64_t SharedTickDraft::DoChore() {
  const std::scoped_lock lock(mutex_);
  if (prepared_rows_ < hull_.height()) return ReadRow();
  return proposals_to_respacing_ <= 0 && zones_.AllAreIn() && zones_.flaws() > 0 ? Respace() : 0;
}

int64_t SharedTickDraft::Respace() {
  TickDraft draft(records_);
  draft.Enter({0, 0, hull_.width(), hull_.height()}, {});
  const int64_t slides = draft.Respace();
  proposals_to_respacing_ = ProposalsToRespacing(slides + zones_.flaws());
  return (slides + 1) * kCellsPerRespacedSlide;
}

int64_t SharedTickDraft::ReadRow() {
  const int y = prepared_rows_++;
  if (split_) records_.FillRow(y);
  int64_t work = split_ ? hull_.width() : std::ssize(hull_.Row(y));
  for (int word = 0; word < std::ssize(hull_.Row(y)); ++word) {
    uint64_t differences = puzzle_.start.Row(y)[word] ^ puzzle_.end.Row(y)[word];
    for (; differences != 0; differences &= differences - 1) {
      const Cell cell = {word * Board::kWordBits + std::countr_zero(differences), y};
      records_.Write(records_.SpotOf(cell)).listed = true;
      zones_.AddFlaw(records_.SpotOf(cell));
      const int charge = puzzle_.start.Has(cell) ? +1 : -1;
      near_field_.Add(cell, charge);
      far_field_.Add(cell, charge);
      work += kCellsPerCharge;
    }
  }
  return work;
}

std::optional<SharedTickDraft::Visit> SharedTickDraft::BeginVisit(QuickRandom& random) {
  const std::scoped_lock lock(mutex_);
  if (proposals_to_respacing_ <= 0) return std::nullopt;
  const int64_t share = zones_.flaws() / std::min(annealers_, kMostSharesOfTheFlaws);
  std::optional<Zones::Zone> zone =
      zones_.Take(std::clamp(share, kFewestFlawsOfAZone, kMostFlawsOfAZone), random);
  if (!zone) return std::nullopt;
  const int64_t proposals =
      split_ ? std::max(kProposalsPerFlawInAZone * zone->flaws, kFewestProposalsInAZone)
             : proposals_to_respacing_;
  return Visit{*std::move(zone), far_field_, proposals, static_cast<int64_t>(rounds_)};
}

bool SharedTickDraft::EndVisit(const Visit& visit, const FarField& far_field) {
  const std::scoped_lock lock(mutex_);
  rounds_ += static_cast<double>(visit.rounds * visit.zone.flaws) / zones_.flaws();
  proposals_to_respacing_ -= visit.proposals;
  proposals_ += visit.proposals;
  far_field_.Merge(visit.far_field, far_field);
  zones_.GiveBack(visit.zone);
  flawed_cells_ = zones_.flaws();
  return zones_.flaws() == 0;
}

}  // namespace ice
