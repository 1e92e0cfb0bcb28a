#pragma once

#include <string>

#include "common/proof/find/window_prover.h"
#include "common/solver/engine.h"

namespace ice {

// Proves by windows, and publishes their pruning on the blackboard.
class ProveEngine : public Engine {
 public:
  explicit ProveEngine(const EngineContext& context)
      : blackboard_(context.blackboard), prover_(context.puzzle(), *context.limits.memory) {}

  Turn Advance(Effort effort, int /*threads*/) override {
    const Effort before = prover_.effort();
    const int version = prover_.pruning_version();
    const ProofState state = prover_.Advance(effort);
    const Effort spent = prover_.effort() - before;
    if (state == ProofState::kRefuted) return {spent, Impossible{prover_.refutation()}};
    if (prover_.pruning_version() != version) blackboard_.Publish(prover_.pruning());
    if (state == ProofState::kWorking) return {spent};
    if (state == ProofState::kOutOfMemory) {
      return {spent,
              GaveUp(absl::ResourceExhaustedError("the windows do not fit the memory limit"))};
    }
    return {spent, GaveUp(GaveUp::Reason::kInconclusive,
                          absl::ResourceExhaustedError("no window proves the puzzle impossible"))};
  }

  std::string Describe() const override { return prover_.Describe(); }

 private:
  Blackboard& blackboard_;
  WindowProver prover_;
};

}  // namespace ice
