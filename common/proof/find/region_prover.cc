#include "common/proof/find/region_prover.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "common/base/random.h"
#include "common/proof/find/row_bits.h"
#include "common/proof/find/window_choice.h"

namespace ice {
namespace {

// Costs, in visited words of a pattern set.
constexpr int64_t kWordsPerEffort = 600;
constexpr int64_t kWordsPerStep = 100 * kWordsPerEffort;
constexpr int64_t kWordsPerWindow = 100;
constexpr int64_t kWordsPerBundle = 10;
constexpr int64_t kWordsPerSweptCell = 80;
constexpr int64_t kWordsPerClosedCell = 120;

// Covers the slide table, the chain, a survey and the record of explored windows.
constexpr size_t kBytesPerCell = 1024;

// What it adds to a cell's promise that the start and the end differ there, beside up to 8 for its
// lost ways.
constexpr int kDifferencePromise = 2;

}  // namespace

size_t RegionProver::BytesFor(Rectangle region, int level) {
  return kBytesPerCell * region.width * region.height +
         PatternExplorer::BytesFor(kWindowSizes[level]);
}

RegionProver::RegionProver(const Puzzle& puzzle, const Board& hull, Rectangle region,
                           bool use_closure)
    : region_(region),
      use_closure_(use_closure),
      puzzle_{Crop(puzzle.start, region), Crop(puzzle.end, region)},
      open_(Crop(hull, region) | puzzle_.end),
      slides_(hull, region),
      chain_{region} {}

Effort RegionProver::Step() {
  const Effort before = work_ / kWordsPerEffort;
  // Small windows draw the consequences of a deletion far more cheaply than large ones, so a survey
  // that has deleted something goes on only while it has cost little more than they did.
  const bool should_restart = deletions() > deletions_at_survey_ && level_ > 0 &&
                              work_ - work_at_survey_ > work_at_survey_ - work_at_restart_;
  if (!explorer_.finished()) {
    ExploreWindow();
  } else if (!in_survey_) {
    if (level_ == 0 && use_closure_) DeleteUnreachable();
    BeginSurvey();
  } else if (survey_.empty() || should_restart) {
    EndSurvey();
  } else {
    BeginWindow();
  }
  return work_ / kWordsPerEffort - before;
}

void RegionProver::DeleteUnreachable() {
  for (const Way way : {Way::kForward, Way::kBackward}) {
    slides_.DeleteUnreachable(way == Way::kForward ? puzzle_.start : puzzle_.end, way, deleted_);
    if (!deleted_.empty()) Record(ByClosure{way});
  }
  work_ += kWordsPerClosedCell * open_.area();
}

// A window whose cells have lost no way in or out can usually form any pattern, and proves nothing.
// So the work begins at the hull's edge and follows the deletions inward.
void RegionProver::BeginSurvey() {
  std::vector<int> promise = slides_.CountLostWays();
  (puzzle_.start ^ puzzle_.end).ForEachBit([&](Cell cell) {
    int& value = promise[cell.y * region_.width + cell.x];
    if (value > 0) value += kDifferencePromise;
  });
  survey_ = ChooseWindows(open_, promise, kWindowSizes[level_]);
  in_survey_ = true;
  deletions_at_survey_ = deletions();
  work_at_survey_ = work_;
  work_ += kWordsPerSweptCell * open_.area();
}

void RegionProver::EndSurvey() {
  in_survey_ = false;
  if (deletions() > deletions_at_survey_) {
    level_ = 0;
    work_at_restart_ = work_;
  } else {
    settled_sizes_ = std::max(settled_sizes_, ++level_);
  }
}

void RegionProver::BeginWindow() {
  const Rectangle box = survey_.back();
  survey_.pop_back();
  window_.clear();
  window_hash_ = 0;
  const uint64_t columns = ((uint64_t{1} << box.width) - 1) << box.x;
  for (int y = box.y; y < box.y + box.height; ++y) {
    const uint64_t row = open_.Row(y)[0] & columns;
    if (row != 0) window_hash_ = Scramble(Scramble(window_hash_ + y) ^ row);
    for (uint64_t rest = row; rest != 0; rest &= rest - 1) {
      window_.push_back({std::countr_zero(rest), y});
    }
  }
  slides_.Project(window_, projection_);
  work_ += kWordsPerWindow + kWordsPerBundle * std::ssize(projection_.steps);

  const auto known = known_steps_.find(window_hash_);
  if (known != known_steps_.end() && known->second == projection_.steps.size()) return;
  explorer_.Begin(static_cast<int>(window_.size()), PatternIn(puzzle_.start, window_),
                  PatternIn(puzzle_.end, window_), projection_.steps);
}

// Nothing is concluded from a window before its exploration has finished.
void RegionProver::ExploreWindow() {
  work_ += explorer_.Advance(kWordsPerStep);
  if (!explorer_.finished()) return;
  ++explored_windows_;
  if (explorer_.reaches_end()) {
    EndWindow();
  } else {
    refutation_ = {NoWindowPath{chain_, WindowOnBoard()}};
  }
}

void RegionProver::EndWindow() {
  const std::vector<size_t>& idle = explorer_.idle_steps();
  for (const size_t step : idle) slides_.Delete(projection_.bundles[step], deleted_);
  if (!idle.empty()) Record(ByWindow{WindowOnBoard()});
  known_steps_[window_hash_] = projection_.steps.size() - idle.size();
  shelf_.Offer(window_, explorer_.viable());

  // Every slide that needs this cell to be otherwise has just gone, so no window needs to see it.
  if (window_.size() == 1 && std::has_single_bit(explorer_.viable()[0])) open_.Clear(window_[0]);
}

void RegionProver::Record(Deduction::Rule rule) {
  chain_.steps.push_back({std::move(rule), UsableSlides::Count(deleted_)});
  deleted_.clear();
}

std::vector<Cell> RegionProver::WindowOnBoard() const {
  std::vector<Cell> cells = window_;
  for (Cell& cell : cells) cell = cell + Cell{region_.x, region_.y};
  return cells;
}

Pruning RegionProver::MakePruning(bool with_slides) const {
  Pruning pruning = {.changeable = open_, .windows = shelf_.Tables(), .chain = chain_};
  if (with_slides) pruning.slides = slides_.List();
  return pruning;
}

}  // namespace ice
