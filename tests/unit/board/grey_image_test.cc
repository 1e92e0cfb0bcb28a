#include "common/board/grey_image.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "common/board/reshape.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

TEST(GreyImage, ANewPixelIsTheMeanOfWhatItCovers) {
  const GreyImage half = GreyImage(Draw({"#..", "##."})).Resized(2, 1);
  EXPECT_THAT(std::vector(half.pixels().begin(), half.pixels().end()),
              ::testing::ElementsAre(43, 213));
}

TEST(GreyImage, AnEnlargedSpriteIsRecognisedAndShrinksBackExactly) {
  Random random(1);
  for (const int block : {2, 3, 8, 21}) {
    const Board sprite = RandomBoard(6, 4, 11, random);
    const GreyImage enlarged = GreyImage(sprite).Resized(6 * block, 4 * block);
    EXPECT_EQ(EnlargementOf(enlarged.DarkerThan(50)), block);
    EXPECT_EQ(enlarged.Resized(6, 4).DarkerThan(50), sprite);
  }
}

TEST(GreyImage, BlackIsAlwaysABitAndWhiteNever) {
  GreyImage greys(4, 1);
  greys[{0, 0}] = 0;
  greys[{1, 0}] = 127;
  greys[{2, 0}] = 128;
  EXPECT_EQ(greys.DarkerThan(0), Draw({"#..."}));
  EXPECT_EQ(greys.DarkerThan(50), Draw({"##.."}));
  EXPECT_EQ(greys.DarkerThan(100), Draw({"###."}));
}

}  // namespace
}  // namespace ice
