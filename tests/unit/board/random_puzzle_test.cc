#include "common/board/random_puzzle.h"

#include <gtest/gtest.h>

#include <array>
#include <set>

#include "common/board/rules.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

TEST(ScatterBits, PlacesExactlyTheBitsAskedFor) {
  Random random(1);
  for (const int width : {1, 63, 64, 65}) {
    for (const int bits : {0, 1, width, 2 * width, 3 * width}) {
      EXPECT_EQ(ScatterBits(width, 3, bits, random).CountBits(), bits);
    }
  }
}

TEST(ScatterBits, ReachesEveryBoard) {
  Random random(2);
  for (const int bits : {2, 4}) {
    std::set<std::vector<Cell>> seen;
    for (int i = 0; i < 300; ++i) seen.insert(ScatterBits(3, 2, bits, random).Bits());
    EXPECT_EQ(seen.size(), AllBoards(3, 2, bits).size());
  }
}

TEST(WalkRandomly, EndsWithinItsMovesOfTheStart) {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    const Board start = ScatterBits(4, 3, random.Between(0, 12), random);
    Board end = start;
    const int64_t made = WalkRandomly(end, 4, random);
    EXPECT_LE(NaiveSolver(start).FewestMoves(end).value_or(99), made) << start;
    EXPECT_TRUE(made == 4 || LegalMoves(end).empty()) << start;
  }
}

TEST(WalkRandomly, FindsTheOnlyMovesOfALargeBoard) {
  Board board(500, 500);
  board.Set({3, 7});
  board.Set({400, 7});
  Random random(4);
  EXPECT_EQ(WalkRandomly(board, 10, random), 1);
  EXPECT_TRUE(board.Has({4, 7}) || board.Has({399, 7}));
}

TEST(WalkBackward, EndsAtAStartThatLeadsToTheBoard) {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Board end = RandomBoard(4, 4, 6, random);
    Board start = end;
    const int64_t moves = WalkBackward(start, 1 + trial % 8, random);
    EXPECT_LE(NaiveSolver(start).FewestMoves(end).value_or(99), moves) << end;
  }
}

TEST(RandomWalks, RecordTheirMovesAndStopOnlyWhenStuck) {
  Random random(8);
  for (int trial = 0; trial < 200; ++trial) {
    const int width = std::array{3, 64, 65, 128}[trial % 4];
    const int bits = trial % 8 < 4 ? random.Below(6) : 2 * width - random.Below(4);
    const Board board = ScatterBits(width, 2, bits, random);
    Moves solution;
    Board end = board;
    const int64_t made = WalkRandomly(end, 5, random, &solution);
    EXPECT_EQ(std::ssize(solution), made);
    EXPECT_TRUE(Replay({board, end}, solution).ok()) << board;
    EXPECT_TRUE(made == 5 || LegalMoves(end).empty()) << board;

    Board start = end;
    EXPECT_TRUE(WalkBackward(start, 5, random, &solution) > 0 || made == 0) << end;
    EXPECT_TRUE(Replay({start, end}, solution).ok()) << end;
  }
}

TEST(WalkBackward, ScattersASolidPicture) {
  Board picture(24, 24);
  for (int i = 0; i < 64; ++i) picture.Set({8 + i % 8, 8 + i / 8});
  Board start = picture;
  Random random(6);
  WalkBackward(start, 640, random);
  EXPECT_EQ(start.CountBits(), 64);
  EXPECT_LT((start & picture).CountBits(), 24);
}

TEST(WalkBackward, StopsWhenNoBitsTouch) {
  Board board = Draw({"#.#", ".#."});
  Random random(7);
  EXPECT_EQ(WalkBackward(board, 5, random), 0);
}

}  // namespace
}  // namespace ice
