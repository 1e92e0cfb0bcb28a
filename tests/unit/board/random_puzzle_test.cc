#include "common/board/random_puzzle.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace ice
