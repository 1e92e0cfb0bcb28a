#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/plan/frame.h"
#include "common/plan/route/router.h"
#include "common/solver/engine.h"

namespace ice {

// A router that may move any bit but those of a frame. On most puzzles each copy has a draft of its
// own; on a big one with short slides they all share one. When a draft stalls it starts over, with
// a new seed and more patience.
class RouteEngine : public Engine {
 public:
  explicit RouteEngine(const EngineContext& context)
      : RouteEngine(context, FrameOf(context.puzzle()),
                    context.blackboard.bare() ? kBareSettings : RouteSettings(),
                    SharesADraft(context.blackboard)) {}

  // Whether there is work for several zones, and most slides would fit within one.
  static bool SharesADraft(const Blackboard& blackboard) {
    constexpr int64_t kFewestDifferences = 3'000;
    constexpr int kShortestSide = 200;
    constexpr int64_t kMostCellsPerBit = 20;
    const Board& hull = blackboard.hull();
    return blackboard.differences() >= kFewestDifferences &&
           std::max(hull.width(), hull.height()) >= kShortestSide &&
           hull.area() <= kMostCellsPerBit * blackboard.free_bits();
  }

  Turn Advance(Effort effort, int /*threads*/) override {
    if (router_ && (HasStalled() || router_->shared().abandoned())) {
      earlier_tries_ += router_->tries();
      router_.reset();
      patience_ += patience_ / 2;
      ++restarts_;
    }
    if (!router_) {
      absl::StatusOr<std::shared_ptr<SharedMomentDraft>> draft = NextDraft();
      if (!draft.ok()) return {0, GaveUp{draft.status()}};
      router_.emplace(*std::move(draft), seeds_.Next(), context_.limits);
      fewest_flaws_ = std::numeric_limits<int64_t>::max();
    }
    Turn turn = AdvancePlannerInSteps(*router_, effort, context_.limits.stop);
    turn.flaws = router_->flaws();
    if (*turn.flaws < fewest_flaws_) {
      fewest_flaws_ = *turn.flaws;
      effort_at_fewest_ = router_->effort();
    }
    turn.idle = turn.spent < effort && !router_->has_zone();
    return turn;
  }

  std::string Describe() const override {
    if (!router_) return "not started";
    return absl::StrCat(earlier_tries_ + router_->tries(), " tries, ", router_->flaws(), " flaws");
  }

 protected:
  RouteEngine(const EngineContext& context, Board still, const RouteSettings& settings, bool shares)
      : context_(context),
        still_(std::move(still)),
        settings_(settings),
        shares_(shares),
        seeds_(context.seed),
        patience_(kLeastPatience + settings.patience * context.blackboard.differences() +
                  kPatiencePerCell * context.puzzle().start.area()) {}

 private:
  // Setting up a draft and estimating remoteness are no stall.
  static constexpr Effort kLeastPatience = 2'000;
  static constexpr Effort kPatiencePerCell = 8;

  // A draft has stalled at this many times the effort that it took to get its fewest flaws.
  static constexpr int kStallFactor = 4;

  // A shared draft is too much work to throw away lightly, and one router sees only a part of that.
  static constexpr int kSharedPatienceFactor = 50;

  // The rim's plan is the same each time and may be what is wrong, so some drafts go without.
  static constexpr int kDraftsPerUnplannedRim = 3;

  bool HasStalled() const {
    const Effort patience = shares_ ? kSharedPatienceFactor * patience_ : patience_;
    return router_->effort() >= std::max(patience, kStallFactor * effort_at_fewest_);
  }

  absl::StatusOr<std::shared_ptr<SharedMomentDraft>> NextDraft() const {
    RouteSettings settings = settings_;
    if ((restarts_ + 1) % kDraftsPerUnplannedRim == 0) settings.plans_rim = false;
    const auto create = [&] {
      return SharedMomentDraft::Create(
          context_.puzzle(), context_.blackboard.hull(), still_, settings,
          shares_ ? DraftLayout::kSplit : DraftLayout::kWhole, *context_.limits.memory);
    };
    return shares_ ? context_.blackboard.ShareDraft<SharedMomentDraft>(create) : create();
  }

  const EngineContext context_;
  const Board still_;
  const RouteSettings settings_;
  const bool shares_;
  Random seeds_;
  Effort patience_;
  int restarts_ = 0;
  int64_t fewest_flaws_ = 0;
  Effort effort_at_fewest_ = 0;
  int64_t earlier_tries_ = 0;
  std::optional<Router> router_;
};

// A router that holds still every bit that is where it belongs. In a maze that leaves it few cells
// to think about.
class JourneyEngine : public RouteEngine {
 public:
  explicit JourneyEngine(const EngineContext& context)
      : RouteEngine(context, context.puzzle().start & context.puzzle().end, kJourneySettings,
                    /*shares=*/false) {}

  // Whether few of the bits move.
  static bool Suits(const Blackboard& blackboard) {
    constexpr int64_t kFewDifferences = 64;
    constexpr int64_t kBitsPerFurtherDifference = 20;
    const int64_t bits = blackboard.free_bits();
    return blackboard.differences() <=
           std::min(bits, kFewDifferences + bits / kBitsPerFurtherDifference);
  }
};

}  // namespace ice
