// --shorten, and the bounds of a --shortest that gives up.

#include <csignal>
#include <string>

#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class IceShorten : public IceTest {
 protected:
  IceShorten() {
    const Puzzle hard = WalkedPuzzle(24, 24, 170, 700);
    Save("hard_start", hard.start);
    Save("hard_end", hard.end);
  }
};

TEST_F(IceShorten, StopsAtTheLowerBoundAndGivesBothNumbers) {
  const Finished run = Shell(
      "ice generate a b --size 6x6 --bits 8 --hardest --seed 4; ice a b --shorten 1h --stats | wc "
      "-l");
  EXPECT_EQ(run.out, "20\n");
  EXPECT_THAT(run.err, HasSubstr("to 20 moves; the lower bound is 20\n"));
  EXPECT_THAT(Shell("ice end.pbm start.pbm --shorten 1h"), Answers("IMPOSSIBLE\n"));
  EXPECT_THAT(Shell("ice a b --shorten 1 --shortest"), FailsWith(2, "give one of them"));
}

TEST_F(IceShorten, CtrlCPrintsTheBestSoFar) {
  Process ice({"ice", "hard_start", "hard_end", "--shorten", "1h", "--progress"},
              {.folder = folder_.path()});
  ASSERT_TRUE(ice.WaitForLine("the lower bound is"));
  ice.Signal(SIGINT);
  const Finished run = ice.Wait();
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(Ice({"verify", "hard_start", "hard_end"}, run.out), Answers(HasSubstr("OK")));
}

TEST_F(IceShorten, TheTimeLimitEndsItWithAnAnswer) {
  EXPECT_THAT(Shell(R"(ice generate a b --size 14x14 --bits 60 --moves 60 --seed 2
               ice a b --shorten 1h --time-limit 1 --threads 1 | ice verify a b)"),
              Answers(HasSubstr("OK")));
}

TEST_F(IceShorten, AShortestThatGivesUpSaysHowFarItGot) {
  const Finished run = Shell(
      "ice generate a b --size 8x8 --bits 24 --moves 200 --seed 1; ice a b --shortest "
      "--memory-limit 4M");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, ContainsRegex("a solution needs at least [1-9][0-9]* moves"));
}

}  // namespace
}  // namespace ice
