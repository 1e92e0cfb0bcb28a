// The parts of --shorten: exchanges, the cutting into patches, and the lower bound.

#include "common/plan/shorten/exchange.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "common/board/random_puzzle.h"
#include "common/board/rules.h"
#include "common/plan/shorten/move_bound.h"
#include "common/plan/shorten/patch_cutter.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

struct WalkedSolution {
  Puzzle puzzle;
  Slides slides;
};

WalkedSolution SolutionByWalking(int width, int height, int bits, int moves, Random& random) {
  const Board start = ScatterBits(width, height, bits, random);
  Puzzle puzzle = {start, start};
  Moves solution;
  WalkRandomly(puzzle.end, moves, random, &solution);
  return {puzzle, SlidesOf(start, solution).value()};
}

// One pass of exchanges, in which every other patch is left out if `partly`.
Slides AfterAPass(const WalkedSolution& walked, int threads, bool partly, Random& random) {
  PatchCutter cutter(walked.puzzle.start, walked.slides, threads, random.Next());
  while (cutter.has_next()) {
    const auto [number, patch] = cutter.Next();
    if (partly && number % 2 == 1) continue;
    Exchanger exchanger(patch, random.Next());
    exchanger.Advance(50 + std::ssize(patch.slides), /*heat=*/0.1F);
    cutter.Replace(number, exchanger.slides());
  }
  return cutter.Whole();
}

TEST(Exchanges, KeepEveryKindOfSolutionLegal) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const int width = random.Between(2, trial % 3 == 0 ? 90 : 12);
    const int height = random.Between(1, 12);
    WalkedSolution walked = SolutionByWalking(width, height, random.Between(2, width * height),
                                              random.Between(1, 400), random);
    for (const bool partly : {true, false}) {
      walked.slides = AfterAPass(walked, 1, partly, random);
      ASSERT_EQ(Replay(walked.puzzle, MovesOf(walked.slides)), absl::OkStatus()) << walked.puzzle;
    }
  }
}

TEST(Exchanges, ShortenALongWalkThatIsCutForManyThreads) {
  Random random(2);
  WalkedSolution walked = SolutionByWalking(100, 70, 2000, 6000, random);
  for (int pass = 0; pass < 8; ++pass) {
    walked.slides = AfterAPass(walked, 8, /*partly=*/false, random);
    ASSERT_EQ(Replay(walked.puzzle, MovesOf(walked.slides)), absl::OkStatus());
  }
  EXPECT_LT(walked.slides.size(), 5800);
}

// Tries every pairing of the start's bits with the end's.
int CheapestPairing(const Puzzle& puzzle) {
  const std::vector<Cell> bits = puzzle.start.Bits();
  std::vector<Cell> targets = puzzle.end.Bits();
  std::ranges::sort(targets);
  const auto moves_between = [](Cell a, Cell b) {
    return (a.x != b.x ? 1 : 0) + (a.y != b.y ? 1 : 0);
  };
  int cheapest = 2 * static_cast<int>(bits.size());
  do {
    cheapest = std::min(cheapest, std::inner_product(bits.begin(), bits.end(), targets.begin(), 0,
                                                     std::plus(), moves_between));
  } while (std::ranges::next_permutation(targets).found);
  return cheapest;
}

TEST(MatchingBound, IsTheCostOfTheCheapestPairing) {
  Random random(3);
  for (int trial = 0; trial < 300; ++trial) {
    const int width = random.Between(3, 8);
    const int height = random.Between(2, 8);
    const int bits = random.Between(0, 6);
    const Puzzle puzzle = {RandomBoard(width, height, bits, random),
                           RandomBoard(width, height, bits, random)};
    ASSERT_EQ(MatchingBound(puzzle), CheapestPairing(puzzle)) << puzzle;
  }
}

TEST(MatchingBound, NeverExceedsTheFewestMoves) {
  Random random(4);
  for (int trial = 0; trial < 20; ++trial) {
    const Board start = RandomBoard(4, 4, random.Between(3, 9), random);
    const NaiveSolver oracle(start);
    for (const Board& end : oracle.Positions()) {
      ASSERT_LE(MatchingBound({start, end}), oracle.FewestMoves(end).value()) << start << end;
    }
  }
}

}  // namespace
}  // namespace ice
