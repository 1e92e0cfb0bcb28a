#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

class IceShow : public IceTest {
 protected:
  IceShow() { folder_.Write("it's grey", "P2 4 2 100\n0 30 60 100\n0 30 100 100\n"); }
};

TEST_F(IceShow, TheThresholdChoosesTheBits) {
  EXPECT_THAT(Ice({"show", "it's grey", "--threshold", "50"}), Answers("##..\n##..\n"));
  EXPECT_THAT(Ice({"show", "it's grey", "--threshold", "70%"}), Answers("###.\n##..\n"));
  EXPECT_THAT(Ice({"show", "it's grey", "--threshold", "101"}), FailsWith(2, "from 0 to 100"));
}

TEST_F(IceShow, ScalesAndInvertsBeforeItAddsTheMargin) {
  EXPECT_THAT(Ice({"show", "it's grey", "--margin", "1", "--invert", "--size", "2x1", "--pbm"}),
              Answers("P1 4 3\n0 0 0 0\n0 0 1 0\n0 0 0 0\n"));
}

TEST_F(IceShow, ARefusalGivesACommandThatWorks) {
  folder_.Write("board.pbm", folder_.Read("it's grey"));
  for (const char* picture : {"it's grey", "board.pbm"}) {
    const Finished refused = Ice({picture, "end.pbm"});
    ASSERT_THAT(refused, FailsWith(2, "more than two colours"));
    EXPECT_THAT(Shell(refused.err.substr(refused.err.find("ice show"))), Answers(""));
  }
  EXPECT_THAT(Ice({"show", "it's grey-board.pbm"}), Answers("##..\n##..\n"));
  EXPECT_EQ(folder_.Read("board.pbm"), folder_.Read("it's grey"));
}

TEST_F(IceShow, AnEnlargedSpriteGetsAHintThatShrinksItBack) {
  EXPECT_THAT(Shell("ice show start.pbm --size 40x24 --pbm > big; ice show big > /dev/null"),
              FailsWith(0, "big: it is drawn in blocks of 8x8; --size 5x3"));
  EXPECT_THAT(Shell("ice show big --size 5x3"), Answers("#..#.\n....#\n.#...\n"));
}

TEST_F(IceShow, TwoLightColoursNeedNoThresholdAndSaySoWhenGivenOne) {
  folder_.Write("pale", "P2 2 1 100 70 100");
  EXPECT_THAT(Shell("ice show pale --size 4x1"), Answers("##..\n"));
  EXPECT_THAT(Shell("ice show pale --threshold 50").err, HasSubstr("try a higher --threshold"));
}

}  // namespace
}  // namespace ice
