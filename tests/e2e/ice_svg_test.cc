#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

using IceSvgTest = IceTest;

TEST_F(IceSvgTest, DrawsTheSolutionAndStillPrintsIt) {
  EXPECT_THAT(Ice({"start.pbm", "end.pbm", "--svg", "a.svg"}), Answers(kExampleMoves));
  EXPECT_THAT(folder_.Read("a.svg"), ::testing::HasSubstr("solved in 2 moves"));
}

TEST_F(IceSvgTest, TurnsOnePictureIntoAnotherAndSaysThatItSkipsMoves) {
  Puzzle puzzle = {Board(96, 96), Board(96, 96)};
  for (int y = 0; y < 96; ++y) {
    for (int x = 0; x < 96; ++x) {
      const bool frame = x % 95 == 0 || y % 95 == 0;
      const auto in_box = [&](int left) { return x >= left && x < left + 40 && y >= 28 && y < 68; };
      if (frame || in_box(5)) puzzle.start.Set({x, y});
      if (frame || in_box(50)) puzzle.end.Set({x, y});
    }
  }
  Save("left.pbm", puzzle.start);
  Save("right.pbm", puzzle.end);
  const Finished run = Ice({"left.pbm", "right.pbm", "--engine", "build", "--svg", "a.svg"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, ::testing::HasSubstr("the picture skips"));
  EXPECT_THAT(folder_.Read("a.svg"), ::testing::HasSubstr("skipping to 100 positions"));
}

TEST_F(IceSvgTest, PrintsTheAnswerWhenThePictureCannotBeWritten) {
  for (const char* path : {"no/such/folder.svg", "/dev/full"}) {
    const Finished run = Ice({"start.pbm", "end.pbm", "--svg", path});
    EXPECT_EQ(run.status, 5);
    EXPECT_EQ(run.out, kExampleMoves);
    EXPECT_THAT(run.err, ::testing::HasSubstr(std::string("cannot write ") + path));
  }
}

TEST_F(IceSvgTest, NeverReplacesABoardOrTheAnswer) {
  EXPECT_THAT(Ice({"start.pbm", "end.pbm", "--svg", "./end.pbm"}), FailsWith(2, "overwrite"));
  EXPECT_EQ(folder_.Read("end.pbm"), FormatPbm(ExamplePuzzle().end));
  EXPECT_THAT(Ice({"start.pbm", "end.pbm", "--svg", "-"}), FailsWith(2, "needs a file"));
}

TEST_F(IceSvgTest, RefusesABoardTooLargeToDraw) {
  Save("big.pbm", Board(300, 300));
  EXPECT_THAT(Ice({"big.pbm", "big.pbm", "--svg", "a.svg"}),
              FailsWith(2, "big.pbm: a board of 300x300 is too large to draw"));
}

}  // namespace
}  // namespace ice
