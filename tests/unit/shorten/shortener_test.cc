#include "common/solver/shorten/shortener.h"

#include <gtest/gtest.h>

#include <stop_token>

#include "common/board/random_puzzle.h"
#include "common/board/rules.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

Moves WalkToTheEndOf(Puzzle& puzzle, int moves, Random& random) {
  Moves solution;
  puzzle.end = puzzle.start;
  WalkRandomly(puzzle.end, moves, random, &solution);
  return solution;
}

TEST(Shortener, StopsAtTheFewestMovesOfASmallPuzzle) {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    Puzzle puzzle = {RandomBoard(5, random.Between(1, 4), random.Between(2, 5), random), {}};
    const Moves walk = WalkToTheEndOf(puzzle, 30, random);
    Shortener shortener(puzzle, {.seed = random.Next()}, MemoryBudget::Unlimited());
    ASSERT_TRUE(shortener.Offer(walk).ok());
    ASSERT_TRUE(shortener.Run(1 + trial % 4, absl::InfiniteFuture(), {}).ok());
    const int fewest = NaiveSolver(puzzle.start).FewestMoves(puzzle.end).value();
    EXPECT_EQ(shortener.progress().least, fewest) << puzzle;
    EXPECT_EQ(shortener.Best().size(), fewest) << puzzle;
    EXPECT_EQ(Replay(puzzle, shortener.Best()), absl::OkStatus()) << puzzle;
  }
}

TEST(Shortener, CountsEachCopyOfAPartAndRefusesWrongMoves) {
  const Puzzle puzzle = {Draw({"#.#.#.....", ".....#.#.#"}), Draw({"###.......", ".....###.."})};
  const Direction west = Direction::kWest;
  Shortener shortener(puzzle, {}, MemoryBudget::Unlimited());
  EXPECT_FALSE(shortener.Offer({{{2, 0}, west}}).ok());
  ASSERT_TRUE(
      shortener
          .Offer({{{4, 0}, west}, {{2, 0}, west}, {{3, 0}, west}, {{7, 1}, west}, {{9, 1}, west}})
          .ok());
  ASSERT_TRUE(shortener.Run(1, absl::InfiniteFuture(), {}).ok());
  EXPECT_EQ(shortener.progress().best, 4);
  EXPECT_EQ(Replay(puzzle, shortener.Best()), absl::OkStatus());
}

TEST(Shortener, ThreadsShareALongSolutionUntilTheyAreStopped) {
  Random random(2);
  Puzzle puzzle = {RandomBoard(60, 60, 1200, random), {}};
  const Moves walk = WalkToTheEndOf(puzzle, 3000, random);
  std::stop_source enough;
  const auto watch = [&](const ShortenProgress& bounds) {
    if (bounds.best < 2500) enough.request_stop();
  };
  MemoryBudget memory(64 << 20);
  Shortener shortener(puzzle, {.on_progress = watch}, memory);
  ASSERT_TRUE(shortener.Offer(walk).ok());
  ASSERT_TRUE(shortener.Run(4, Now() + absl::Minutes(1), enough.get_token()).ok());
  EXPECT_LT(shortener.Best().size(), 2500);
  EXPECT_EQ(Replay(puzzle, shortener.Best()), absl::OkStatus());
  EXPECT_EQ(memory.used(), 0);
}

TEST(Shortener, KeepsTheSolutionWhenThereIsNoMemory) {
  Random random(3);
  Puzzle puzzle = {RandomBoard(30, 30, 300, random), {}};
  const Moves walk = WalkToTheEndOf(puzzle, 2000, random);
  MemoryBudget memory(1000);
  Shortener shortener(puzzle, {}, memory);
  ASSERT_TRUE(shortener.Offer(walk).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(shortener.Run(2, absl::InfiniteFuture(), {})));
  EXPECT_EQ(shortener.Best(), walk);
}

}  // namespace
}  // namespace ice
