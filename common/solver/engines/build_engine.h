#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <variant>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/base/too_big.h"
#include "common/plan/build/builder.h"
#include "common/plan/build/crowds.h"
#include "common/solver/engine.h"
#include "common/solver/stage.h"

namespace ice {

// The builder, which hands the details that it cannot mend to the planners.
class BuildEngine : public Engine {
 public:
  explicit BuildEngine(const EngineContext& context)
      : context_(context), builder_(context.puzzle(), context.seed, *context.limits.memory) {}

  static bool Suits(const Blackboard& blackboard) {
    const Board& board = blackboard.puzzle().start;
    return std::min(board.width(), board.height()) >= build::Site::kLeastSide + 2 &&
           blackboard.free_bits() > build::Yard::kFirstPile;
  }

  // A planner's answer is often ten times shorter, so the builder stands back for as long as one
  // is likely. That is a moment on a picture, and on anything else several times what a random
  // walk of that size takes. Then it takes a whole thread, until its first attempts are over.
  static Pace PaceFor(const Blackboard& blackboard) {
    const auto& [start, end] = blackboard.puzzle();
    const Effort sprint = kLeastSprint + kSprintPerCell * start.area();
    if (build::IsPicture(end) || build::IsPicture(start)) {
      return {.delay = kDelayOnAPicture, .weight = 8, .sprint = 4 * sprint, .late_weight = 2};
    }
    const bool framed = start.CountBits() > blackboard.free_bits();
    Effort delay = std::min(kLeastDelay + kDelayPerDifference * blackboard.differences(),
                            framed ? kLongestDelayInAFrame : kLongestDelay);
    if (!framed && blackboard.bare()) delay += kDelayPerBareCell * start.area();
    return {.delay = delay, .weight = 4, .sprint = sprint, .late_weight = 0.3};
  }

  Turn Advance(Effort effort, int /*threads*/) override {
    if (!Suits(context_.blackboard)) {
      return {0, GaveUp{TooBigError("the builder needs more room or more bits")}};
    }
    if (builder_.stage() == nullptr) return AdvancePlanner(builder_, effort);
    if (!stage_) {
      EngineContext parent = context_;
      parent.seed = Scramble(context_.seed + ++stages_);
      stage_.emplace(parent, *builder_.stage(), *ParseEngines("anneal,route"));
      stage_effort_ = 0;
    }
    Turn turn = stage_->Advance(effort, /*threads=*/1);
    stage_effort_ += turn.spent;
    if (turn.verdict ||
        stage_effort_ > kEffortOfAStage + kStageEffortPerCell * builder_.stage()->start.area()) {
      const Solved* solved = turn.verdict ? std::get_if<Solved>(&*turn.verdict) : nullptr;
      builder_.EndStage(solved ? std::optional(solved->moves) : std::nullopt, stage_effort_);
      stage_.reset();
    }
    return {turn.spent};
  }

  std::string Describe() const override {
    return absl::StrCat(builder_.attempts(), " attempts, ", stages_, " stages");
  }

 private:
  static constexpr Effort kDelayOnAPicture = 40'000;
  static constexpr Effort kLeastDelay = 200'000;
  static constexpr Effort kDelayPerDifference = 50;
  static constexpr Effort kLongestDelay = 2'500'000;
  static constexpr Effort kLongestDelayInAFrame = 900'000;  // There the builder is quick and sure.

  // On a bare board without a frame slides are long, so a walk takes effort by the area.
  static constexpr Effort kDelayPerBareCell = 15;

  static constexpr Effort kLeastSprint = 500'000;
  static constexpr Effort kSprintPerCell = 2;

  // A stage that takes longer is most likely impossible, and another is cut.
  static constexpr Effort kEffortOfAStage = 8'000;
  static constexpr Effort kStageEffortPerCell = 2;

  const EngineContext context_;
  build::Builder builder_;
  std::optional<Stage> stage_;
  Effort stage_effort_ = 0;
  int stages_ = 0;
};

}  // namespace ice
