#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

using IceSvgTest = IceTest;

TEST_F(IceSvgTest, DrawsTheSolutionAndStillPrintsIt) {
  EXPECT_THAT(Ice({"start.pbm", "end.pbm", "--svg", "a.svg"}), Answers(kExampleMoves));
  EXPECT_THAT(folder_.Read("a.svg"), ::testing::HasSubstr("solved in 2 moves"));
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
