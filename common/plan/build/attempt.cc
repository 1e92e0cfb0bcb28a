#include "common/plan/build/attempt.h"

#include <algorithm>
#include <utility>

#include "common/plan/build/cell_sets.h"
#include "common/plan/build/piler.h"
#include "common/plan/build/printer.h"
#include "common/plan/build/rim.h"
#include "common/plan/frame.h"

namespace ice::build {
namespace {

// With more flaws than this, or after so many details, a new attempt is the better bet.
constexpr int kMostFlawsForDetails = 24;
constexpr int kMostDetails = 12;

// Bits this near the rim are the gates and anchors of the walls, so none is taken for those.
constexpr int kLinesOutsideTheQuarry = 4;

constexpr int64_t kShiftsPerEffort = 20;
constexpr int64_t kCellsPerEffortOfAStep = 2'000;

}  // namespace

Attempt::Attempt(const Puzzle& puzzle, const std::optional<Site>& site, uint64_t seed,
                 MemoryBudget& memory)
    : puzzle_(puzzle),
      memory_(memory),
      random_(seed),
      forward_(Front::Way::kForward, puzzle.start, memory),
      backward_(Front::Way::kBackward, puzzle.end, memory) {
  if (site) AddWallSteps(*site);
  AddRimSteps();
  const auto haul_outside = [this](Rectangle area) {
    AddHauling([=, this] { return Blueprint::Outside(area, forward_.board()); });
  };
  if (!site) {
    haul_outside({});
    return;
  }
  haul_outside(Intersection(Inset(site->area, -1), Inset(BoundsOf(puzzle.start), 1)));
  haul_outside(site->area);
  AddPrintingSteps(site->area);
}

Progress Attempt::Advance() {
  if (steps_.empty()) return Progress::kDone;
  const Progress progress = steps_.front()();
  if (progress == Progress::kGoingOn) return progress;
  steps_.pop_front();
  effort_of_earlier_steps_ +=
      EffortOfThisStep() + 1 + puzzle_.start.area() / kCellsPerEffortOfAStep;
  mason_.reset();
  muster_.reset();
  hauler_.reset();
  return progress == Progress::kDone ? Progress::kGoingOn : progress;
}

void Attempt::EndDetail(const std::optional<Moves>& solution) {
  if (solution) {
    detail_->Undo(*solution, backward_);
    hauler_->Resume();
  }
  detail_.reset();
}

Moves Attempt::TakeMoves() {
  Moves moves;
  moves.reserve(shifts());
  forward_.DrainInto(moves);
  backward_.DrainInto(moves);
  return moves;
}

Effort Attempt::effort() const {
  return effort_of_earlier_steps_ + EffortOfThisStep() +
         static_cast<Effort>(shifts()) / kShiftsPerEffort;
}

Effort Attempt::EffortOfThisStep() const {
  if (mason_) return mason_->effort();
  if (muster_) return muster_->effort();
  return hauler_ ? hauler_->effort() : 0;
}

// A corner belongs to two lines, and which should have it first is left to chance.
void Attempt::AddRimSteps() {
  const int first = random_.Below(4);
  for (const int turn : {0, 2, 1, 3}) {
    const Rectangle line = RimBehind(puzzle_.start, kDirections[(first + turn) % 4]);
    AddHauling([=, this] { return RefillRim(forward_.board(), backward_.board(), line); });
    steps_.emplace_back([=, this] {
      return SlideRim(forward_.board(), backward_, line, memory_) ? Progress::kDone
                                                                  : Progress::kStuck;
    });
  }
}

void Attempt::AddWallSteps(const Site& site) {
  const auto cells_of = [this](Rectangle area) { return CellsOf(area, puzzle_.start); };
  // Outside the site only the bits that must move anyway may be taken.
  const Rectangle inner = Inset(BoundsOf(puzzle_.start), kLinesOutsideTheQuarry);
  quarry_ = (((puzzle_.start - puzzle_.end) & cells_of(inner)) - cells_of(Inset(site.area, -1))) |
            cells_of(site.area);
  for (const Wall& wall : site.walls) {
    quarry_ = std::move(quarry_) - cells_of(wall.cells());
    steps_.emplace_back([wall, this] {
      if (!mason_) mason_.emplace(forward_, wall, quarry_, random_.Next());
      // Only the area's own walls must be whole, and the next step sees to that.
      return mason_->Advance() == Progress::kGoingOn ? Progress::kGoingOn : Progress::kDone;
    });
  }
  steps_.emplace_back([area = site.area, this] {
    const bool walled = std::ranges::all_of(kDirections, [&](Direction side) {
      return IsFull(forward_.board(), LineBeside(area, side));
    });
    return walled ? Progress::kDone : Progress::kStuck;
  });
}

// The steps depend on the yard, so they are added when that is known.
void Attempt::AddPrintingSteps(Rectangle area) {
  steps_.emplace_back([=, this] {
    std::optional<Yard> yard = LayOutYard(area, forward_.board(), backward_.board());
    if (!yard) return Progress::kStuck;
    if (Muster::Suits(backward_.board(), *yard)) {
      yard->rows = yard->height;
      steps_.emplace_back([yard, this] {
        if (!muster_) muster_.emplace(backward_, *yard, random_.Next());
        return muster_->Advance();
      });
    } else {
      if (auto opening = Printer::Opening(backward_.board(), *yard)) {
        AddHauling([blueprint = *std::move(opening)] { return blueprint; });
      }
      AddHauling([yard, this] { return Printer::Preparation(backward_.board(), *yard); });
    }
    steps_.emplace_back([piler = Piler(forward_, *yard)]() mutable { return piler.Advance(); });
    steps_.emplace_back(
        [printer = Printer(backward_, *yard)]() mutable { return printer.Advance(); });
    return Progress::kDone;
  });
}

void Attempt::AddHauling(std::function<std::optional<Blueprint>()> draw) {
  steps_.emplace_back([this, draw = std::move(draw)] {
    if (hauler_) return Haul();
    std::optional<Blueprint> blueprint = draw();
    if (!blueprint) return Progress::kStuck;
    if (blueprint->FlawsOf(backward_.board()).CountBits() == 0) return Progress::kDone;
    hauler_.emplace(backward_, *std::move(blueprint), random_.Next());
    return Progress::kGoingOn;
  });
}

Progress Attempt::Haul() {
  const Progress progress = hauler_->Advance();
  if (progress != Progress::kStuck) return progress;
  if (hauler_->CountFlaws() > kMostFlawsForDetails || ++details_ > kMostDetails)
    return Progress::kStuck;
  detail_ = Detail::Cut(backward_.board(), hauler_->blueprint(), random_);
  return Progress::kGoingOn;
}

}  // namespace ice::build
