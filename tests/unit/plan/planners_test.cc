#include <cmath>

#include "common/board/rules.h"
#include "common/plan/anneal/annealer.h"
#include "common/plan/sat/sat_planner.h"
#include "common/prove/hull.h"
#include "common/prove/invariants.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

constexpr Effort kAmpleEffort = 3'000'000;

// Runs an annealer in turns of `turn`. Nothing when it finds no moves or gives up.
std::optional<Moves> Anneal(const Puzzle& puzzle, const AnnealSettings& settings,
                            Effort turn = kAmpleEffort) {
  const Board hull = Hull(puzzle.start);
  const auto annealer = *Annealer::Create(puzzle, hull, settings, 1, MemoryBudget::Unlimited());
  std::optional<Moves> moves;
  while (!moves && annealer->effort() < kAmpleEffort) moves = *annealer->Advance(turn);
  return moves;
}

TEST(Annealer, SolvesWalksOfAwkwardShapesInEveryStyle) {
  for (const AnnealSettings& style : kAnnealStyles) {
    for (const Puzzle& puzzle :
         {WalkedPuzzle(1, 40, 12, 5), WalkedPuzzle(130, 3, 120, 40), WalkedPuzzle(20, 20, 120, 100),
          WalkedPuzzle(700, 500, 9000, 30)}) {
      const std::optional<Moves> moves = Anneal(puzzle, style);
      ASSERT_TRUE(moves);
      EXPECT_TRUE(Replay(puzzle, *moves).ok());
    }
  }
}

TEST(Annealer, FillsTheLastHolesOfASolidDisc) {
  Board disc(32, 32);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      if (std::hypot(x - 15.5, y - 15.5) <= 14) disc.Set({x, y});
    }
  }
  Random random(1);
  const Puzzle puzzle = {RandomBoard(32, 32, disc.CountBits(), random), disc};
  const std::optional<Moves> moves = Anneal(puzzle, kAnnealStyles[1]);
  ASSERT_TRUE(moves);
  EXPECT_TRUE(Replay(puzzle, *moves).ok());
}

TEST(Annealer, GivesTheSameMovesHoweverItIsPaused) {
  const Puzzle puzzle = WalkedPuzzle(12, 12, 40, 30);
  const std::optional<Moves> moves = Anneal(puzzle, {});
  ASSERT_TRUE(moves);
  EXPECT_EQ(Anneal(puzzle, {}, 7), moves);
}

TEST(Annealer, GivesUpWhenItOutgrowsItsBudget) {
  const Puzzle puzzle = WalkedPuzzle(200, 200, 12'000, 6000);
  const Board hull = Hull(puzzle.start);
  MemoryBudget tiny(1000);
  EXPECT_TRUE(absl::IsResourceExhausted(Annealer::Create(puzzle, hull, {}, 1, tiny).status()));
  MemoryBudget small(600'000);
  const auto annealer = *Annealer::Create(puzzle, hull, {}, 1, small);
  EXPECT_TRUE(absl::IsResourceExhausted(annealer->Advance(kAmpleEffort).status()));
}

TEST(SatPlanner, SolvesWalksOfAwkwardShapes) {
  for (const Puzzle& puzzle : {ExamplePuzzle(), WalkedPuzzle(1, 30, 9, 8),
                               WalkedPuzzle(70, 2, 40, 10), WalkedPuzzle(7, 7, 16, 30)}) {
    SatPlanner planner(puzzle, CheapPruning(puzzle).changeable, 1, {});
    const std::optional<Moves> moves = *planner.Advance(kAmpleEffort);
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
