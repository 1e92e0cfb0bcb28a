#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "common/plan/sat/sat_planner.h"
#include "common/proof/find/invariants.h"
#include "common/solver/engine.h"

namespace ice {

class SatEngine : public Engine {
 public:
  explicit SatEngine(const EngineContext& context)
      : planner_(context.puzzle(), CheapPruning(context.puzzle()).changeable, context.seed,
                 context.limits) {}

  Turn Advance(Effort effort, int /*threads*/) override { return AdvancePlanner(planner_, effort); }
  std::string Describe() const override { return absl::StrCat(planner_.layers(), " layers"); }

 private:
  SatPlanner planner_;
};

}  // namespace ice
