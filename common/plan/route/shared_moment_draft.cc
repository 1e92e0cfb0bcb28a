#include "common/plan/route/shared_moment_draft.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "common/plan/route/rim_plan.h"

namespace ice {
namespace {

constexpr size_t kRouterBytesPerCell = 2 + EventGrid::kBytesPerCell + sizeof(FlawCosts::CellCosts) +
                                       sizeof(PathFinder::Mark) + 2 * Remoteness::kBytesPerCell;

// A zone is three tiles wide or more, which leaves room for most paths.
constexpr int kRouterTileSide = 32;

// The flaws of a zone. With more, a router spends longer in finding the nearest, and on fetching
// cells from memory. The last few are not shared out: they need room more than they need threads.
constexpr int64_t kMostFlawsToRoute = 300;
constexpr int64_t kFewestFlawsToRoute = 30;
constexpr int kMostSharesOfTheRouting = 6;

// How long a router stays. Longer wastes tries on flaws whose counterparts are outside. A large
// zone takes a while to leave, so it gets more.
constexpr int64_t kTriesPerFlawInAVisit = 2;
constexpr int64_t kFewestTriesInAVisit = 100;
constexpr int64_t kCellsPerTryInAVisit = 500;

constexpr int64_t kNoBoundOnFlaws = std::numeric_limits<int64_t>::max();
constexpr int64_t kEndlessVisit = std::numeric_limits<int64_t>::max() / 2;

// Work is counted in scanned cells.
constexpr int64_t kScannedCellsPerCosted = 2;

}  // namespace

absl::Status RouterOutOfMemory() {
  return absl::ResourceExhaustedError("routing does not fit within the memory limit");
}

absl::StatusOr<std::shared_ptr<SharedMomentDraft>> SharedMomentDraft::Create(
    const Puzzle& puzzle, const Board& hull, Board still, const RouteSettings& settings,
    DraftLayout layout, MemoryBudget& memory) {
  MemoryClaim claim(memory);
  if (!claim.Grow(SpotLayout(hull).size() * kRouterBytesPerCell)) return RouterOutOfMemory();
  return std::shared_ptr<SharedMomentDraft>(new SharedMomentDraft(
      puzzle, hull, std::move(still), settings, layout == DraftLayout::kSplit, std::move(claim)));
}

SharedMomentDraft::SharedMomentDraft(const Puzzle& puzzle, const Board& hull, Board still,
                                     const RouteSettings& settings, bool split, MemoryClaim claim)
    : settings_(settings),
      split_(split),
      claim_(std::move(claim)),
      terrain_(puzzle, hull, std::move(still)),
      events_(puzzle),
      cell_costs_(terrain_.layout().size()),
      search_marks_(terrain_.layout().size()),
      tries_at_(terrain_.layout().size()),
      flawed_cells_((puzzle.start ^ puzzle.end).CountBits()),
      zones_(hull, split ? kRouterTileSide : Board::kMaxSide,
             [this](Spot spot) { return events_.ChargeOf(spot); }) {}

void SharedMomentDraft::AddRouter() {
  const std::scoped_lock lock(mutex_);
  ++routers_;
}

int64_t SharedMomentDraft::DoChore() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return 0;
  if (phase_ == Phase::kReading) return ReadRow();
  if (phase_ == Phase::kEstimating && zones_.AllAreIn() && zones_.flaws() > 0) return Estimate();
  return phase_ == Phase::kCosting ? CostRow() : 0;
}

int64_t SharedMomentDraft::ReadRow() {
  const Board& start = terrain_.puzzle().start;
  terrain_.LayRow(row_);
  for (const Spot spot : events_.ReadRow(row_)) zones_.AddFlaw(spot);
  if (++row_ == start.height()) {
    phase_ = settings_.plans_rim ? Phase::kPlanningRim : Phase::kCuring;
    flaws_left_to_cure_ = zones_.flaws();
  }
  return start.width();
}

int64_t SharedMomentDraft::Estimate() {
  if (!from_start_) {
    from_start_.emplace(terrain_, Remoteness::From::kStart);
    from_end_.emplace(terrain_, Remoteness::From::kEnd);
  }
  const int64_t cells = from_start_->Refine() + from_end_->Refine();
  if (cells > 0) return cells;
  row_ = 0;
  phase_ = Phase::kCosting;
  return 1;
}

int64_t SharedMomentDraft::CostRow() {
  const Board& start = terrain_.puzzle().start;
  for (int x = 0; x < start.width(); ++x) {
    const Spot spot = terrain_.layout().SpotOf({x, row_});
    if (!terrain_.IsIce(spot)) continue;
    cell_costs_[spot] =
        FlawCosts::ForRemoteness(from_start_->At(spot), from_end_->At(spot), settings_);
    if (settings_.plans_rim && IsInALongRimLine(start, {x, row_})) {
      cell_costs_[spot].remoteness[0] += settings_.rim_shortage_cost;
    }
  }
  if (++row_ == start.height()) {
    from_start_.reset();
    from_end_.reset();
    phase_ = Phase::kMending;
  }
  return start.width() * kScannedCellsPerCosted;
}

std::optional<SharedMomentDraft::Visit> SharedMomentDraft::BeginVisit(QuickRandom& random) {
  const std::scoped_lock lock(mutex_);
  if (phase_ == Phase::kPlanningRim && zones_.AllAreIn() && zones_.flaws() > 0) {
    return Visit{*zones_.Take(kNoBoundOnFlaws, random), Purpose::kPlanRim};
  }
  if (phase_ != Phase::kCuring && phase_ != Phase::kMending) return std::nullopt;
  const int64_t share = zones_.flaws() / std::min(routers_, kMostSharesOfTheRouting);
  std::optional<Zones::Zone> zone =
      zones_.Take(std::clamp(share, kFewestFlawsToRoute, kMostFlawsToRoute), random);
  if (!zone) return std::nullopt;
  terrain_.Fence(zone->cells);
  if (phase_ == Phase::kCuring) {
    flaws_left_to_cure_ -= zone->flaws;
    if (flaws_left_to_cure_ <= 0) phase_ = Phase::kEstimating;
    return Visit{*std::move(zone), Purpose::kCure};
  }
  const int64_t cells = int64_t{zone->cells.width} * zone->cells.height;
  const int64_t tries = std::max(kTriesPerFlawInAVisit * zone->flaws,
                                 kFewestTriesInAVisit + cells / kCellsPerTryInAVisit);
  return Visit{*std::move(zone), Purpose::kMend, split_ ? tries : kEndlessVisit};
}

bool SharedMomentDraft::EndVisit(const Visit& visit) {
  const std::scoped_lock lock(mutex_);
  terrain_.Unfence(visit.zone.cells);
  zones_.GiveBack(visit.zone);
  flawed_cells_ = zones_.flaws();
  if (visit.purpose == Purpose::kPlanRim) {
    phase_ = Phase::kCuring;
    flaws_left_to_cure_ = zones_.flaws();
  }
  return zones_.flaws() == 0;
}

}  // namespace ice
