#include "common/plan/anneal/shared_draft.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace ice {
namespace {

// One tile between two regions keeps their charges' fields apart.
constexpr int kTileSide = 32;
static_assert(kTileSide >= 2 * ChargeField::kReach + 1);

// The cells around this many flaws fit in a core's cache.
constexpr int64_t kMostFlawsOfARegion = 300;

// The last few flaws are not shared out: they need room more than they need threads.
constexpr int64_t kFewestFlawsOfARegion = 4;

constexpr int64_t kCellsPerCharge = 30;  // In work.

}  // namespace

absl::Status AnnealerOutOfMemory() {
  return absl::ResourceExhaustedError("annealing does not fit within the memory limit");
}

absl::StatusOr<std::shared_ptr<SharedDraft>> SharedDraft::Create(const Puzzle& puzzle,
                                                                 const Board& hull,
                                                                 const AnnealSettings& settings,
                                                                 Layout layout,
                                                                 MemoryBudget& memory) {
  const bool split = layout == Layout::kSplit;
  MemoryClaim claim(memory);
  if (!claim.Grow(SiteGrid::IndexBytes(hull) + ChargeField::Bytes(hull) +
                  (split ? hull.area() * (sizeof(Site) + sizeof(Spot)) : 0))) {
    return AnnealerOutOfMemory();
  }
  return std::shared_ptr<SharedDraft>(
      new SharedDraft(puzzle, hull, settings, split, memory, std::move(claim)));
}

SharedDraft::SharedDraft(const Puzzle& puzzle, const Board& hull, const AnnealSettings& settings,
                         bool split, MemoryBudget& memory, MemoryClaim claim)
    : puzzle_(puzzle),
      hull_(hull),
      settings_(settings),
      split_(split),
      first_flaws_((puzzle.start ^ puzzle.end).CountBits()),
      memory_(memory),
      claim_(std::move(claim)),
      sites_(puzzle, hull),
      field_(hull, settings.attraction),
      regions_(hull, split ? kTileSide : Board::kMaxSide) {}

void SharedDraft::AddAnnealer() {
  const std::scoped_lock lock(mutex_);
  ++annealers_;
}

int64_t SharedDraft::PrepareSome() {
  const std::scoped_lock lock(mutex_);
  if (prepared_rows_ == hull_.height()) return 0;
  const int y = prepared_rows_++;
  if (split_) sites_.FillRow(y);
  int64_t work = split_ ? hull_.width() : std::ssize(hull_.Row(y));
  for (int word = 0; word < std::ssize(hull_.Row(y)); ++word) {
    uint64_t differences = puzzle_.start.Row(y)[word] ^ puzzle_.end.Row(y)[word];
    for (; differences != 0; differences &= differences - 1) {
      const Cell cell = {word * Board::kWordBits + std::countr_zero(differences), y};
      sites_.Write(sites_.SpotOf(cell)).listed = true;
      regions_.AddFlaw(sites_.SpotOf(cell));
      field_.Add(cell, puzzle_.start.Has(cell) ? +1 : -1);
      work += kCellsPerCharge;
    }
  }
  return work;
}

std::optional<SharedDraft::Lease> SharedDraft::TakeRegion(QuickRandom& random) {
  const std::scoped_lock lock(mutex_);
  const int64_t share = regions_.flaws() / annealers_;
  std::optional<Regions::Region> region =
      regions_.Take(std::clamp(share, kFewestFlawsOfARegion, kMostFlawsOfARegion), random);
  if (!region) return std::nullopt;
  return Lease{*std::move(region), field_, field_, static_cast<int64_t>(rounds_)};
}

bool SharedDraft::GiveBack(const Lease& lease) {
  const std::scoped_lock lock(mutex_);
  rounds_ += static_cast<double>(lease.rounds * lease.region.flaws) / regions_.flaws();
  field_.Merge(lease.field_when_taken, lease.field);
  regions_.GiveBack(lease.region);
  return regions_.flaws() == 0;
}

int64_t SharedDraft::flawed_cells() const {
  const std::scoped_lock lock(mutex_);
  return prepared_rows_ < hull_.height() ? first_flaws_ : regions_.flaws();
}

}  // namespace ice
