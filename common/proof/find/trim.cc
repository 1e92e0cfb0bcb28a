#include "common/proof/find/trim.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "common/proof/find/hull.h"
#include "common/proof/find/pattern_explorer.h"
#include "common/proof/find/region_prover.h"
#include "common/proof/find/row_bits.h"
#include "common/proof/find/usable_slides.h"

namespace ice {
namespace {

// What the trials may cost in all, in the prover's words. More gives shorter chains.
constexpr int64_t kTrialWords = 1'000'000;
constexpr int64_t kWordsPerProjectedStep = 20;
constexpr int64_t kWordsPerClosedEntry = 15;

bool Encloses(Rectangle outer, Rectangle box) {
  return box.width > 0 && box.height > 0 && outer.Contains({box.x, box.y}) &&
         outer.Contains({box.x + box.width - 1, box.y + box.height - 1});
}

bool IsWindowOf(Rectangle region, std::span<const Cell> cells) {
  const auto out_of_order = [](Cell a, Cell b) { return Cell{a.y, a.x} >= Cell{b.y, b.x}; };
  return std::ssize(cells) <= kWindowSizes.back() &&
         std::ranges::adjacent_find(cells, out_of_order) == cells.end() &&
         std::ranges::all_of(cells, [&](Cell cell) { return region.Contains(cell); });
}

// A proof may come from another machine.
bool CanBeRedone(const NoWindowPath& proof, Rectangle part) {
  const Rectangle region = proof.chain.region;
  return Encloses({0, 0, part.width, part.height}, region) &&
         std::max(region.width, region.height) <= UsableSlides::kMaxSide &&
         IsWindowOf(region, proof.window) &&
         std::ranges::all_of(proof.chain.steps, [&](const Deduction& step) {
           const auto* window = std::get_if<ByWindow>(&step.rule);
           return window == nullptr || IsWindowOf(region, window->cells);
         });
}

class Trimmer {
 public:
  Trimmer(const Puzzle& part, const NoWindowPath& proof)
      : region_(proof.chain.region),
        puzzle_{Crop(part.start, region_), Crop(part.end, region_)},
        conclusion_(proof.window),
        all_(Hull(part.start), region_),
        gone_(all_),
        needed_(gone_.table().size()) {
    std::ranges::fill(gone_.table(), 0);
  }

  std::optional<std::vector<Deduction>> Run(std::span<const Deduction> steps) {
    std::optional<std::vector<Kept>> kept = KeepNeeded(steps);
    if (!kept) return std::nullopt;
    return DropByTrial(*kept);
  }

 private:
  struct Kept {
    const Deduction::Rule* rule;
    int64_t cost;
  };

  const Board& RootOf(Way way) const { return way == Way::kForward ? puzzle_.start : puzzle_.end; }

  void Explore(const UsableSlides& slides, std::span<const Cell> cells) {
    window_.clear();
    for (const Cell cell : cells) window_.push_back({cell.x - region_.x, cell.y - region_.y});
    slides.Project(window_, projection_);
    explorer_.Begin(static_cast<int>(window_.size()), PatternIn(puzzle_.start, window_),
                    PatternIn(puzzle_.end, window_), projection_.steps);
    cost_ = explorer_.Advance(std::numeric_limits<int64_t>::max()) +
            kWordsPerProjectedStep * std::ssize(projection_.steps);
  }

  UsableSlides::Deletions Apply(const Deduction::Rule& rule, UsableSlides& slides) {
    UsableSlides::Deletions deleted;
    if (const auto* closure = std::get_if<ByClosure>(&rule)) {
      slides.DeleteUnreachable(RootOf(closure->way), closure->way, deleted);
      cost_ = kWordsPerClosedEntry * std::ssize(needed_);
    } else {
      Explore(slides, std::get<ByWindow>(rule).cells);
      for (const size_t i : explorer_.idle_steps()) slides.Delete(projection_.bundles[i], deleted);
    }
    return deleted;
  }

  bool Refutes(const UsableSlides& slides) {
    Explore(slides, conclusion_);
    return !explorer_.reaches_end();
  }

  // Adds slides that a table lacks, or removes slides that it has.
  static void Toggle(const UsableSlides::Deletions& slides, UsableSlides& table) {
    for (const auto [entry, places] : slides) table.table()[entry] ^= places;
  }

  // Whether the window just explored could apply a needed slide, and has to show that it is idle.
  bool NeedsViability() const {
    return std::ranges::any_of(explorer_.idle_steps(), [&](size_t i) {
      const UsableSlides::Bundle bundle = projection_.bundles[i];
      uint64_t places = 0;
      for (uint32_t e = bundle.first_entry; e <= bundle.last_entry; ++e) places |= needed_[e];
      return (places & bundle.stops) != 0 && explorer_.ReachOf(projection_.steps[i]).applies;
    });
  }

  // The window just explored needs the absence of each slide that would let it reach more patterns,
  // and perhaps of each that would make more of them viable.
  void AddWindowNeeds() {
    const bool viability = NeedsViability();
    gone_.Project(window_, projection_);
    for (size_t i = 0; i < projection_.steps.size(); ++i) {
      if (projection_.steps[i].flipped == 0) continue;
      const PatternExplorer::Reach reach = explorer_.ReachOf(projection_.steps[i]);
      if (!reach.escapes && !(viability && reach.rescues)) continue;
      const UsableSlides::Bundle bundle = projection_.bundles[i];
      for (uint32_t e = bundle.first_entry; e <= bundle.last_entry; ++e) {
        needed_[e] |= gone_.table()[e] & bundle.stops;
      }
    }
  }

  // Redoes the chain, and then undoes it from the conclusion back. A step is kept when it deleted a
  // slide whose absence a later kept step needs.
  std::optional<std::vector<Kept>> KeepNeeded(std::span<const Deduction> steps) {
    UsableSlides slides = all_;
    std::vector<UsableSlides::Deletions> deleted;
    std::vector<int64_t> costs;
    for (const Deduction& step : steps) {
      Toggle(deleted.emplace_back(Apply(step.rule, slides)), gone_);
      costs.push_back(cost_);
    }
    if (!Refutes(slides)) return std::nullopt;
    conclusion_cost_ = cost_;
    AddWindowNeeds();

    std::vector<Kept> kept;
    for (size_t i = steps.size(); i-- > 0;) {
      Toggle(deleted[i], slides);
      Toggle(deleted[i], gone_);
      UsableSlides::Deletions wanted;
      for (const auto [entry, places] : deleted[i]) {
        if ((places & needed_[entry]) != 0) wanted.push_back({entry, places & needed_[entry]});
      }
      if (wanted.empty()) continue;
      kept.push_back({&steps[i].rule, costs[i]});
      if (const auto* closure = std::get_if<ByClosure>(&steps[i].rule)) {
        slides.AddClosureNeeds(RootOf(closure->way), closure->way, wanted, gone_, needed_);
      } else {
        Explore(slides, std::get<ByWindow>(steps[i].rule).cells);
        AddWindowNeeds();
      }
    }
    std::ranges::reverse(kept);
    return kept;
  }

  // A step's needs are judged one at a time, so other steps may yet make up for it. This also
  // counts what each step deletes in the shorter chain.
  std::vector<Deduction> DropByTrial(std::span<const Kept> kept) {
    int64_t trial_cost = conclusion_cost_ + std::ssize(needed_);
    for (const Kept& step : kept) trial_cost += step.cost;
    int64_t budget = kTrialWords;
    UsableSlides slides = all_;
    std::vector<Deduction> steps;
    for (size_t i = 0; i < kept.size(); ++i) {
      trial_cost -= kept[i].cost;
      if (trial_cost <= budget) {
        budget -= trial_cost;
        UsableSlides without = slides;
        for (const Kept& later : kept.subspan(i + 1)) Apply(*later.rule, without);
        if (Refutes(without)) continue;
      }
      const int64_t deleted = UsableSlides::Count(Apply(*kept[i].rule, slides));
      if (deleted > 0) steps.push_back({*kept[i].rule, deleted});
    }
    return steps;
  }

  const Rectangle region_;
  const Puzzle puzzle_;  // Cut down to the region.
  const std::span<const Cell> conclusion_;
  int64_t conclusion_cost_ = 0;

  const UsableSlides all_;
  UsableSlides gone_;             // The slides that the steps so far have deleted.
  std::vector<uint64_t> needed_;  // Those whose absence a kept step needs, laid out like a table.

  // Of the last step.
  std::vector<Cell> window_;
  UsableSlides::Projection projection_;
  PatternExplorer explorer_;
  int64_t cost_ = 0;
};

}  // namespace

Refutation Trim(const Puzzle& puzzle, Refutation why) {
  auto* proof = std::get_if<NoWindowPath>(&why.witness);
  if (proof == nullptr || proof->chain.steps.empty()) return why;
  const Rectangle board = {0, 0, puzzle.start.width(), puzzle.start.height()};
  const Rectangle box = why.part.value_or(board);
  if (!Encloses(board, box) || !CanBeRedone(*proof, box)) return why;
  const Puzzle part = {Crop(puzzle.start, box), Crop(puzzle.end, box)};
  if (auto steps = Trimmer(part, *proof).Run(proof->chain.steps)) {
    proof->chain.steps = *std::move(steps);
  }
  return why;
}

}  // namespace ice
