#include "common/board/board.h"

#include "gmock/gmock.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

TEST(Board, ListsBitsInReadingOrderAcrossWords) {
  Board board(130, 2);
  for (const Cell cell : {Cell{0, 1}, {129, 0}, {64, 0}}) board.Set(cell);
  EXPECT_THAT(board.Bits(), testing::ElementsAre(Cell{64, 0}, Cell{129, 0}, Cell{0, 1}));
}

TEST(Board, TransposesAnySize) {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    const int width = random.Between(1, 150);
    const int height = random.Between(1, 150);
    const Board board = RandomBoard(width, height, width * height / 3, random);
    Board expected(height, width);
    board.ForEachBit([&](Cell cell) { expected.Set({cell.y, cell.x}); });
    EXPECT_EQ(board.Transposed(), expected);
  }
}

TEST(Board, CombinesAsASet) {
  const Board a = Draw({"##.."});
  const Board b = Draw({".##."});
  EXPECT_EQ(a & b, Draw({".#.."}));
  EXPECT_EQ(a | b, Draw({"###."}));
  EXPECT_EQ(a ^ b, Draw({"#.#."}));
  EXPECT_EQ(a - b, Draw({"#..."}));
}

TEST(Board, StatesItsSizeLimits) {
  EXPECT_TRUE(Board::CheckSize(16384, 16384).ok());
  EXPECT_TRUE(Board::CheckSize(1, Board::kMaxSide).ok());
  EXPECT_FALSE(Board::CheckSize(16385, 16384).ok());
  EXPECT_FALSE(Board::CheckSize(int64_t{1} << 40, int64_t{1} << 40).ok());
  EXPECT_FALSE(Board::CheckSize(0, 3).ok());
}

}  // namespace
}  // namespace ice
