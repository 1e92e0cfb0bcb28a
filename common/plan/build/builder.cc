#include "common/plan/build/builder.h"

#include <algorithm>

namespace ice::build {
namespace {

constexpr size_t kBuilderBytesPerCell = 20;

// The effort that an attempt may take, apart from half of what the earlier ones took. Hauls alone
// give shorter answers than the printer does, but often fail to finish. So they get the first try,
// a short one, and a very short one where a frame stands ready.
constexpr Effort kLeastAllowance = 20'000;
constexpr Effort kAllowancePerDifference = 25;
constexpr Effort kMostAllowanceForDifferences = 150'000;
constexpr Effort kAllowancePerCellOfASite = 20;

constexpr int64_t kCellsPerEffortOfAnAttempt = 200;

absl::Status BuilderOutOfMemory() {
  return absl::ResourceExhaustedError("the builder's moves do not fit within the memory limit");
}

}  // namespace

Builder::Builder(const Puzzle& puzzle, uint64_t seed, MemoryBudget& memory)
    : puzzle_(puzzle), memory_(memory), claim_(memory), random_(seed), site_finder_(puzzle) {
  const std::optional<Site> largest = site_finder_.Find({}, random_);
  framed_ = largest && largest->walls.empty();
}

absl::StatusOr<std::optional<Moves>> Builder::Advance(Effort effort) {
  if (!claim_.Resize(kBuilderBytesPerCell * puzzle_.start.area())) return BuilderOutOfMemory();
  if (!attempt_) BeginAttempt();
  for (const Effort until = this->effort() + effort; this->effort() < until && !stage();) {
    const Progress progress = attempt_->Advance();
    if (!attempt_->ClaimMemory()) return BuilderOutOfMemory();
    if (progress == Progress::kDone) {
      if (!claim_.Grow(attempt_->shifts() * sizeof(Move))) return BuilderOutOfMemory();
      effort_ += attempt_->effort();
      Moves moves = attempt_->TakeMoves();
      attempt_.reset();
      return moves;
    }
    if (progress == Progress::kStuck || attempt_->effort() > allowance_) BeginAttempt();
  }
  return std::nullopt;
}

const Puzzle* Builder::stage() const {
  return attempt_ && attempt_->detail() ? &attempt_->detail()->puzzle : nullptr;
}

void Builder::EndStage(const std::optional<Moves>& solution, Effort spent) {
  attempt_->EndDetail(solution);
  allowance_ -= spent;
}

// Attempts with a site, which fail sooner and succeed more often, get two thirds of the effort.
void Builder::BeginAttempt() {
  if (attempt_) {
    effort_ += attempt_->effort();
    if (!has_site_) effort_without_site_ += attempt_->effort();
  }
  const std::optional<Site> site = 3 * effort_without_site_ > effort_ ? ChooseSite() : std::nullopt;
  ++attempts_;
  effort_ += puzzle_.start.area() / kCellsPerEffortOfAnAttempt;
  has_site_ = site.has_value();
  allowance_ = kLeastAllowance + effort_ / 2;
  if (site) {
    allowance_ += kAllowancePerCellOfASite * puzzle_.start.area();
  } else if (!framed_) {
    allowance_ += std::min(kAllowancePerDifference * (puzzle_.start ^ puzzle_.end).CountBits(),
                           kMostAllowanceForDifferences);
  }
  attempt_.emplace(puzzle_, site, random_.Next(), memory_);
}

// Small sites leave the printer less to do, and large ones leave less to hauls, which may fail.
// They take turns, and after the first two chance moves the walls more and more.
std::optional<Site> Builder::ChooseSite() {
  const int tries = sites_tried_++;
  return site_finder_.Find({.small = tries % 2 == 0 && !framed_, .chance = tries / 2}, random_);
}

}  // namespace ice::build
