#include "common/board/reshape.h"

#include <gtest/gtest.h>

#include "tests/support/boards.h"

namespace ice {
namespace {

TEST(Reshape, AMarginIsIceOnEverySide) {
  EXPECT_EQ(WithMargin(Draw({"#."}), 1).value(), Draw({"....", ".#..", "...."}));
  EXPECT_TRUE(absl::IsInvalidArgument(WithMargin(Draw({"#."}), 10'000).status()));
}

TEST(Reshape, InvertingSetsNoBitPastTheWidth) {
  EXPECT_EQ(Inverted(Draw({"#..", ".#."})), Draw({".##", "#.#"}));
  for (const int width : {63, 64, 65}) EXPECT_EQ(Inverted(Board(width, 2)).CountBits(), 2 * width);
}

TEST(Reshape, BlankSmallAndOrdinaryBoardsAreNotEnlarged) {
  EXPECT_EQ(EnlargementOf(Board(16, 16)), 1);
  EXPECT_EQ(EnlargementOf(Draw({"##..", "##.."})), 1);
  Board dot(16, 16);
  dot.Set({8, 8});
  EXPECT_EQ(EnlargementOf(dot), 1);
}

}  // namespace
}  // namespace ice
