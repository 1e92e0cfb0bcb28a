#include "coordinator/search/prover_leash.h"

#include <gtest/gtest.h>

#include "tests/support/boards.h"

namespace ice {
namespace {

class TirelessEngine : public Engine {
 public:
  Turn Advance(Effort effort, int /*threads*/) override { return {effort}; }
  std::string Describe() const override { return ""; }
};

Effort WorkUntilIdle(Engine& engine) {
  Effort spent = 0;
  for (Engine::Turn turn; !(turn = engine.Advance(1, 1)).idle;) spent += turn.spent;
  return spent;
}

TEST(ProverLeashTest, AProverGetsItsShareOfWhatTheSearchOfItsOwnPartHasSpent) {
  const Puzzle puzzle = ExamplePuzzle();
  const Blackboard part(puzzle);
  const Blackboard other_part(puzzle);
  const Pace pace = {.delay = 4, .weight = 0.25};
  ProverLeash leash;
  RuledEngine search(std::make_unique<TirelessEngine>(), leash.ForSearch(part));
  RuledEngine prover(std::make_unique<TirelessEngine>(), leash.ForProver(part, pace));
  RuledEngine other_prover(std::make_unique<TirelessEngine>(), leash.ForProver(other_part, pace));
  EXPECT_EQ(WorkUntilIdle(prover), 0);
  search.Advance(400, 1);
  EXPECT_EQ(WorkUntilIdle(prover), 100);
  EXPECT_EQ(WorkUntilIdle(other_prover), 0);
}

}  // namespace
}  // namespace ice
