#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/plan/anneal/anneal_settings.h"
#include "common/plan/anneal/annealer.h"
#include "common/solver/engine.h"

namespace ice {

// Starts over now and then, with a new seed and more patience.
class AnnealEngine : public Engine {
 public:
  explicit AnnealEngine(const EngineContext& context)
      : context_(context),
        settings_(kAnnealStyles[context.copy % kAnnealStyles.size()]),
        seeds_(context.seed),
        patience_(settings_.patience *
                  (context.puzzle().start ^ context.puzzle().end).CountBits()) {}

  Turn Advance(Effort effort, int /*threads*/) override {
    if (annealer_ && annealer_->proposals() >= patience_) {
      earlier_proposals_ += annealer_->proposals();
      annealer_.reset();
      patience_ += patience_ / 4;
    }
    if (!annealer_) {
      auto created = Annealer::Create(context_.puzzle(), context_.blackboard.hull(), settings_,
                                      seeds_.Next(), *context_.limits.memory);
      if (!created.ok()) return {0, GaveUp{created.status()}};
      annealer_ = *std::move(created);
    }
    return AdvancePlanner(*annealer_, effort);
  }

  std::string Describe() const override {
    if (!annealer_) return "out of memory";
    return absl::StrCat(earlier_proposals_ + annealer_->proposals(), " proposals, ",
                        annealer_->flawed_cells(), " flawed cells");
  }

 private:
  const EngineContext context_;
  const AnnealSettings settings_;
  Random seeds_;
  int64_t patience_;
  int64_t earlier_proposals_ = 0;
  std::unique_ptr<Annealer> annealer_;
};

}  // namespace ice
