#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/plan/frame.h"
#include "common/plan/route/router.h"
#include "common/solver/engine.h"

namespace ice {

// A router that may move any bit but those of a frame. Annealing is quicker at the bulk of a big
// puzzle and slower at its end, so the router goes on from an annealer's sketch that is far ahead.
// Starts over now and then, with a new seed and more patience.
class RouteEngine : public Engine {
 public:
  explicit RouteEngine(const EngineContext& context)
      : RouteEngine(context, FrameOf(context.puzzle()), {}) {}

  Turn Advance(Effort effort, int /*threads*/) override {
    std::shared_ptr<const Sketch> sketch = SketchFarAhead();
    if (router_ && (sketch || router_->effort() >= patience_)) {
      earlier_tries_ += router_->tries();
      router_.reset();
      if (!sketch) patience_ += patience_ / 2;
    }
    if (!router_) {
      auto created = Router::Create(context_.puzzle(), context_.blackboard.hull(), still_,
                                    settings_, seeds_.Next(), context_.limits);
      if (!created.ok()) return {0, GaveUp{created.status()}};
      router_ = *std::move(created);
      if (sketch) router_->Adopt(std::move(sketch));
      fewest_flaws_ = std::min(fewest_flaws_, router_->flaws());
    }
    Turn turn = AdvancePlannerInSteps(*router_, effort, context_.limits.stop);
    turn.flaws = router_->flaws();
    fewest_flaws_ = std::min(fewest_flaws_, *turn.flaws);
    return turn;
  }

  std::string Describe() const override {
    if (!router_) return "not started";
    return absl::StrCat(earlier_tries_ + router_->tries(), " tries, ", router_->flaws(), " flaws");
  }

 protected:
  RouteEngine(const EngineContext& context, Board still, const RouteSettings& settings)
      : context_(context),
        still_(std::move(still)),
        settings_(settings),
        seeds_(context.seed),
        patience_(settings.patience * context.blackboard.differences() +
                  context.puzzle().start.area()) {}

 private:
  // Scaffolding takes flaws, so a lead of fewer is none.
  static constexpr int64_t kLeastLead = 50;

  std::shared_ptr<const Sketch> SketchFarAhead() const {
    if (router_ && !router_->HasHadItsChance()) return nullptr;
    std::shared_ptr<const Sketch> sketch = context_.blackboard.sketch();
    const bool ahead = sketch && sketch->flawed_cells * 3 / 2 + kLeastLead < fewest_flaws_;
    return ahead && settings_.adopts_sketches ? sketch : nullptr;
  }

  const EngineContext context_;
  const Board still_;
  const RouteSettings settings_;
  Random seeds_;
  Effort patience_;
  int64_t fewest_flaws_ = context_.blackboard.differences();
  int64_t earlier_tries_ = 0;
  std::unique_ptr<Router> router_;
};

// A router that holds still every bit that is where it belongs. In a maze that leaves it few cells
// to think about.
class JourneyEngine : public RouteEngine {
 public:
  explicit JourneyEngine(const EngineContext& context)
      : RouteEngine(context, context.puzzle().start & context.puzzle().end, kJourneySettings) {}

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
