#include "common/proof/find/hull.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "tests/support/boards.h"

namespace ice {
namespace {

Board FillRowSpans(Board board) {
  const std::vector<Cell> bits = board.Bits();
  for (size_t i = 1; i < bits.size(); ++i) {
    if (bits[i - 1].y != bits[i].y) continue;
    for (int x = bits[i - 1].x; x < bits[i].x; ++x) board.Set({x, bits[i].y});
  }
  return board;
}

Board HullByDefinition(Board board) {
  for (Board before; before != board;) {
    before = board;
    board = FillRowSpans(FillRowSpans(board).Transposed()).Transposed();
  }
  return board;
}

TEST(HullTest, FillsSpansUntilNothingChanges) {
  EXPECT_EQ(Hull(Draw({"#..#.", ".....", ".#...", "..#..", "....#"})),
            Draw({"####.", ".##..", ".##..", "..#..", "....#"}));
}

TEST(HullTest, MatchesItsDefinitionOnEverySmallBoard) {
  for (int bits = 0; bits <= 4; ++bits) {
    for (const Board& board : AllBoards(4, 4, bits)) {
      ASSERT_EQ(Hull(board), HullByDefinition(board)) << board;
    }
  }
}

TEST(HullTest, MatchesItsDefinitionAcrossWords) {
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const int width = random.Between(60, 200);
    const Board board = RandomBoard(width, random.Between(1, 70), random.Between(1, 20), random);
    ASSERT_EQ(Hull(board), HullByDefinition(board)) << board;
  }
}

TEST(HullTest, GroupsShareNoRowOrColumn) {
  EXPECT_THAT(
      GroupBoxes(Draw({"...#.#", "......", "....#.", "#.....", "..#..."})),
      testing::ElementsAre(Rectangle{3, 0, 3, 3}, Rectangle{0, 3, 1, 1}, Rectangle{2, 4, 1, 1}));
}

}  // namespace
}  // namespace ice
