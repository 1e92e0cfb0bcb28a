#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/plan/anneal/anneal_settings.h"
#include "common/plan/anneal/annealer.h"
#include "common/plan/anneal/shared_tick_draft.h"
#include "common/solver/engine.h"

namespace ice {

// On most puzzles each copy has a draft and a style of its own. Where the work is too much for one
// core's cache, they all share one draft. Starts over now and then, with a new seed and more
// patience.
class AnnealEngine : public Engine {
 public:
  explicit AnnealEngine(const EngineContext& context) : context_(context), seeds_(context.seed) {}

  // Its flaws cannot cross open ice.
  static bool Suits(const Blackboard& blackboard) { return !blackboard.bare(); }

  static bool SharesADraft(const Blackboard& blackboard) {
    return blackboard.differences() >= kFewestDifferencesToShare &&
           blackboard.hull().area() <= kMostCellsPerDifferenceToShare * blackboard.differences();
  }

  Turn Advance(Effort effort, int /*threads*/) override {
    if (annealer_ &&
        (annealer_->shared().proposals() >= patience_ || annealer_->shared().abandoned())) {
      earlier_proposals_ += annealer_->proposals();
      annealer_.reset();
    }
    if (!annealer_) {
      absl::StatusOr<std::shared_ptr<SharedTickDraft>> draft = NextDraft();
      if (!draft.ok()) return {0, GaveUp{draft.status()}};
      patience_ = patience_ > 0 ? patience_ + patience_ / 4
                                : (*draft)->settings().patience * context_.blackboard.differences();
      annealer_.emplace(*std::move(draft), seeds_.Next());
    }
    Turn turn = AdvancePlannerInSteps(*annealer_, effort, context_.limits.stop);
    turn.flaws = annealer_->flawed_cells();
    turn.idle = turn.spent < effort && !annealer_->has_zone();
    return turn;
  }

  std::string Describe() const override {
    if (!annealer_) return "out of memory";
    return absl::StrCat(earlier_proposals_ + annealer_->proposals(), " proposals, ",
                        annealer_->flawed_cells(), " flawed cells");
  }

 private:
  static constexpr int64_t kFewestDifferencesToShare = 6'000;

  // Sharing takes memory by the cell.
  static constexpr int64_t kMostCellsPerDifferenceToShare = 64;

  absl::StatusOr<std::shared_ptr<SharedTickDraft>> NextDraft() const {
    Blackboard& blackboard = context_.blackboard;
    const auto create = [&](size_t style, DraftLayout layout) {
      return SharedTickDraft::Create(context_.puzzle(), blackboard.hull(), kAnnealStyles[style],
                                     layout, *context_.limits.memory);
    };
    if (SharesADraft(blackboard)) {
      auto draft = blackboard.ShareDraft<SharedTickDraft>(
          [&] { return create(blackboard.crowded() ? 1 : 0, DraftLayout::kSplit); });
      if (draft.ok()) return draft;  // A whole draft may still fit in the memory.
    }
    return create(context_.copy % kAnnealStyles.size(), DraftLayout::kWhole);
  }

  const EngineContext context_;
  Random seeds_;
  int64_t patience_ = 0;
  int64_t earlier_proposals_ = 0;
  std::optional<Annealer> annealer_;
};

}  // namespace ice
