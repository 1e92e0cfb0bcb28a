#include <algorithm>

#include "tests/e2e/ice_fixture.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using IceSolve = IceTest;

TEST_F(IceSolve, AnswersTheAssignmentsExample) {
  EXPECT_THAT(Ice({SourcePath("examples/start.pbm"), SourcePath("examples/end.pbm")}),
              Answers(kExampleMoves));
  EXPECT_THAT(Ice({"end.pbm", "start.pbm"}), Answers("IMPOSSIBLE\n"));
  EXPECT_THAT(Ice({"start.pbm", "start.pbm"}), Answers(""));
}

TEST_F(IceSolve, DifferentBitCountsAreImpossible) {
  Save("fewer.pbm", Draw({"##...", ".#...", "....."}));
  EXPECT_THAT(Ice({"start.pbm", "fewer.pbm"}), Answers("IMPOSSIBLE\n"));
}

TEST_F(IceSolve, ReadsBoardsFromPipes) {
  EXPECT_THAT(Ice({"-", "end.pbm"}, folder_.Read("start.pbm")), Answers(kExampleMoves));
  EXPECT_THAT(Shell("ice <(cat start.pbm) <(head -c 9 end.pbm; sleep 0.05; tail -c +10 end.pbm)"),
              Answers(kExampleMoves));
}

TEST_F(IceSolve, EveryEngineGivesMovesThatVerify) {
  ASSERT_THAT(Shell("ice generate a b --size 7x6 --bits 12 --moves 6 --seed 1"), Answers(""));
  for (const std::string engine : {"auto", "search", "anneal", "route", "sat"}) {
    EXPECT_THAT(Shell("ice a b --engine " + engine + " | ice verify a b"),
                Answers(HasSubstr("OK")));
  }
}

TEST_F(IceSolve, ShortestGivesTheFewestMoves) {
  Random random(5);
  const Board start = RandomBoard(5, 4, 7, random);
  const NaiveSolver oracle(start);
  const Board farthest = oracle.Positions().back();
  Save("a", start);
  Save("b", farthest);
  EXPECT_EQ(std::ranges::count(Ice({"--shortest", "a", "b"}).out, '\n'),
            oracle.FewestMoves(farthest));
}

TEST_F(IceSolve, ASeedRepeatsOnOneThread) {
  ASSERT_THAT(Shell("ice generate a b --size 14x14 --bits 60 --moves 40 --seed 2"), Answers(""));
  const Finished first = Shell("ice a b --threads 1 --seed 7");
  ASSERT_THAT(first, Answers(HasSubstr("\n")));
  EXPECT_THAT(Shell("ICE_THREADS=1 ice a b --seed 7"), Answers(first.out));
}

TEST_F(IceSolve, ExplanationsAndStatisticsGoToStandardError) {
  const Finished explained = Ice({"end.pbm", "start.pbm", "--explain"});
  EXPECT_EQ(explained.out, "IMPOSSIBLE\n");
  EXPECT_THAT(explained.err, HasSubstr("(3, 0)"));
  const Finished counted = Ice({"--stats", "start.pbm", "end.pbm"});
  EXPECT_EQ(counted.out, kExampleMoves);
  EXPECT_THAT(counted.err, AllOf(HasSubstr("(answered)"), HasSubstr("of memory")));
}

TEST_F(IceSolve, BadInputIsNamed) {
  folder_.Write("bad.pbm", "P1 5 3 10010");
  Save("small.pbm", Draw({"#.#"}));
  EXPECT_THAT(Ice({"start.pbm", "none.pbm"}), FailsWith(2, "ice: cannot read none.pbm"));
  EXPECT_THAT(Ice({"bad.pbm", "end.pbm"}), FailsWith(2, "ice: bad.pbm: too few pixels"));
  EXPECT_THAT(Ice({"start.pbm", "small.pbm"}), FailsWith(2, "differ in size"));
  EXPECT_THAT(Ice({"-", "-"}), FailsWith(2, "only one board"));
}

TEST_F(IceSolve, BadUsageIsNamed) {
  EXPECT_THAT(Ice({}), FailsWith(2, "ice --help"));
  EXPECT_THAT(Ice({"start.pbm"}), FailsWith(2, "two boards"));
  EXPECT_THAT(Ice({"start.pbm", "end.pbm", "third"}), FailsWith(2, "third"));
  EXPECT_THAT(Ice({"start.pbm", "explore", "end.pbm"}), FailsWith(2, "too many"));
  EXPECT_THAT(Shell("ice start.pbm end.pbm --shortest --engine sat"), FailsWith(2, "fewest"));
  EXPECT_THAT(Shell("ICE_THREADS=all ice start.pbm end.pbm"), FailsWith(2, "ICE_THREADS"));
  for (const std::string option :
       {"--fast", "--threads 0", "--threads 2x", "--time-limit 0", "--time-limit nan",
        "--memory-limit lots", "--seed -1", "--engine magic", "--seed"}) {
    EXPECT_THAT(Shell("ice start.pbm end.pbm " + option),
                FailsWith(2, option.substr(0, option.find(' '))));
  }
}

TEST_F(IceSolve, HelpAndVersionGoToStandardOutput) {
  EXPECT_THAT(Ice({"--help"}), Answers(AllOf(HasSubstr("--time-limit"), HasSubstr("generate"))));
  EXPECT_THAT(Ice({"generate", "--help"}), Answers(HasSubstr("--bits")));
  EXPECT_THAT(Ice({"--version"}), Answers("ice " ICE_VERSION "\n"));
}

TEST_F(IceSolve, AFullDiskIsAnError) {
  EXPECT_THAT(Shell("ice start.pbm end.pbm > /dev/full"), FailsWith(5, "No space left"));
}

}  // namespace
}  // namespace ice
