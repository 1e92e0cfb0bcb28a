#include "common/plan/sat/sat_planner.h"

#include "common/board/rules.h"
#include "common/proof/find/hull.h"
#include "common/proof/find/invariants.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

TEST(SatPlanner, SolvesWalksOfAwkwardShapes) {
  for (const Puzzle& puzzle : {ExamplePuzzle(), WalkedPuzzle(1, 30, 9, 8),
                               WalkedPuzzle(70, 2, 40, 10), WalkedPuzzle(7, 7, 16, 30)}) {
    SatPlanner planner(puzzle, CheapPruning(puzzle).changeable, 1, {});
    const std::optional<Moves> moves = *planner.Advance(3'000'000);
    ASSERT_TRUE(moves);
    EXPECT_TRUE(Replay(puzzle, *moves).ok());
  }
}

TEST(SatPlanner, DeclinesAPuzzleThatIsTooBigForItOrItsBudget) {
  const Puzzle big = WalkedPuzzle(300, 300, 9000, 10);
  EXPECT_TRUE(
      absl::IsResourceExhausted(SatPlanner(big, Hull(big.start), 1, {}).Advance(1).status()));
  const Puzzle small = ExamplePuzzle();
  MemoryBudget tiny(1000);
  SatPlanner planner(small, Hull(small.start), 1, {.memory = &tiny});
  EXPECT_TRUE(absl::IsResourceExhausted(planner.Advance(1).status()));
}

}  // namespace
}  // namespace ice
