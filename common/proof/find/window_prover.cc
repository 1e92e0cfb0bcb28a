#include "common/proof/find/window_prover.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "common/proof/find/hull.h"
#include "common/proof/find/invariants.h"
#include "common/proof/find/region_prover.h"
#include "common/proof/find/regions.h"

namespace ice {
namespace {

// The list of slides grows with the cube of the side: 1 MB here. No search gets far beyond that.
constexpr int64_t kMaxAreaWithSlides = 32 * 32;

// Set-up speeds: of the hull and the regions, and of one region's slide table.
constexpr int64_t kBoardBytesPerEffort = 500;
constexpr int64_t kRegionCellsPerEffort = 30;

}  // namespace

WindowProver::WindowProver(const Puzzle& puzzle, MemoryBudget& memory, WindowOptions options)
    : puzzle_(puzzle), options_(options), claim_(memory) {}

WindowProver::~WindowProver() = default;

ProofState WindowProver::Advance(Effort effort) {
  const Effort before = effort_;
  while (state_ == ProofState::kWorking && effort_ - before < effort) Step();
  return state_;
}

bool WindowProver::IsOneRegion() const {
  return std::max(puzzle_.start.width(), puzzle_.start.height()) <= options_.region_side;
}

void WindowProver::Step() {
  if (!hull_) {
    Prepare();
  } else if (!region_) {
    EnterRegion();
  } else if (region_->settled_sizes() > level_) {
    FinishRegion();
  } else {
    effort_ += region_->Step();
    if (region_->refutation()) {
      refutation_ = *region_->refutation();
      state_ = ProofState::kRefuted;
    }
  }
}

void WindowProver::Prepare() {
  state_ = ProofState::kOutOfMemory;
  if (!claim_.Grow(puzzle_.start.bytes())) return;
  hull_ = Hull(puzzle_.start);
  regions_ = ChooseRegions(puzzle_, *hull_, options_.region_side);
  effort_ += static_cast<Effort>(hull_->bytes()) / kBoardBytesPerEffort;
  if (regions_.empty()) {
    state_ = ProofState::kExhausted;
  } else if (claim_.Grow(RegionProver::BytesFor(regions_[0], level_))) {
    state_ = ProofState::kWorking;
  }
}

void WindowProver::EnterRegion() {
  const Rectangle box = regions_[next_region_++];
  region_ = std::make_unique<RegionProver>(puzzle_, *hull_, box, options_.use_closure);
  effort_ += 1 + box.width * box.height / kRegionCellsPerEffort;
}

// With several regions each begins afresh at every level. That keeps the memory flat, and the
// smaller windows are a small share of the cost.
void WindowProver::FinishRegion() {
  if (IsOneRegion() && region_->deletions() > deletions_at_version_) {
    deletions_at_version_ = region_->deletions();
    ++pruning_version_;
  }
  if (regions_.size() > 1) {
    windows_of_past_regions_ += region_->explored_windows();
    region_.reset();
  }
  if (next_region_ == regions_.size()) RaiseLevel();
}

void WindowProver::RaiseLevel() {
  if (level_ + 1 == std::ssize(kWindowSizes) || kWindowSizes[level_ + 1] > options_.max_cells) {
    state_ = ProofState::kExhausted;
    return;
  }
  if (!claim_.Resize(hull_->bytes() + RegionProver::BytesFor(regions_[0], level_ + 1))) {
    state_ = ProofState::kOutOfMemory;
    return;
  }
  ++level_;
  if (!region_) next_region_ = 0;
}

std::shared_ptr<const Pruning> WindowProver::pruning() const {
  Pruning cheap = CheapPruning(puzzle_);
  if (!region_ || !IsOneRegion()) return std::make_shared<const Pruning>(std::move(cheap));
  Pruning pruning = region_->MakePruning(puzzle_.start.area() <= kMaxAreaWithSlides);
  pruning.changeable = std::move(cheap.changeable) & pruning.changeable;
  return std::make_shared<const Pruning>(std::move(pruning));
}

std::string WindowProver::Describe() const {
  return absl::StrFormat("%d windows of up to %d cells",
                         windows_of_past_regions_ + (region_ ? region_->explored_windows() : 0),
                         kWindowSizes[level_]);
}

}  // namespace ice
