// How the pictures look in a browser is tested in tests/e2e/gui.

#include "cli/picture/picture.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cli/picture/svg.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(PictureTest, ABitThatMovesTwiceHasOneTrack) {
  const Puzzle puzzle = {Draw({"#..#", "....", "....", "..#."}),
                         Draw({"...#", "....", "..#.", "..#."})};
  const Moves moves = {{{0, 0}, Direction::kEast}, {{2, 0}, Direction::kSouth}};
  EXPECT_THAT(DrawSolution(puzzle, moves),
              AllOf(HasSubstr("values='0 0;0 0;2 0;2 0;2 2;2 2'"), HasSubstr("Move 2 of 2:  2 0 S"),
                    HasSubstr("<circle cx='3.5' cy='0.5' r='.34'></circle>")));
}

TEST(PictureTest, ASolutionWithoutMovesIsDrawn) {
  EXPECT_THAT(DrawSolution({Draw({"#"}), Draw({"#"})}, {}),
              AllOf(HasSubstr("solved in 0 moves"), Not(HasSubstr("nan"))));
}

TEST(PictureTest, ALongSolutionIsShownAsStillsAndSaysSo) {
  const Puzzle puzzle = {Draw({"##...#"}), Draw({"#...##"})};
  Moves moves;
  while (moves.size() < 100'000) {
    moves.insert(moves.end(), {{{1, 0}, Direction::kEast}, {{4, 0}, Direction::kWest}});
  }
  moves.push_back({{1, 0}, Direction::kEast});
  const std::string picture = DrawSolution(puzzle, moves);
  EXPECT_THAT(picture, AllOf(HasSubstr("100001 moves, skipping to 100 positions"),
                             HasSubstr("M0 0.5m0 0h2m3 0h1"), HasSubstr("M0 0.5m0 0h1m3 0h2")));
  EXPECT_LT(picture.size(), 50'000U);
}

TEST(PictureTest, BothTheAreaAndEachSideAreLimited) {
  EXPECT_TRUE(CheckDrawable(256, 256).ok());
  EXPECT_TRUE(CheckDrawable(1024, 64).ok());
  EXPECT_FALSE(CheckDrawable(257, 256).ok());
  EXPECT_FALSE(CheckDrawable(1, 1025).ok());
}

TEST(PictureTest, WordsWrapAtSpaces) {
  EXPECT_THAT(svg::WrapWords("a bit is unmistakably on ice", 8),
              ElementsAre("a bit is", "unmistakably", "on ice"));
}

}  // namespace
}  // namespace ice
