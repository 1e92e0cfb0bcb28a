#include "tests/e2e/ice_fixture.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

using ::testing::HasSubstr;
using IceVerify = IceTest;
using IceExplore = IceTest;
using IceGenerate = IceTest;

TEST_F(IceVerify, AcceptsRightMovesFromAFileOrStandardInput) {
  folder_.Write("moves", kExampleMoves);
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm", "moves"}), Answers("OK: solved in 2 moves\n"));
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm"}, kExampleMoves), Answers(HasSubstr("OK")));
}

TEST_F(IceVerify, NamesTheFirstBadMove) {
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm"}, "3 0 W\n1 2 S\n9 9 N\n"),
              FailsWith(1, "move 2 (1 2 S)"));
}

TEST_F(IceVerify, RejectsLegalMovesThatStopShort) {
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm"}, "3 0 W\n"), FailsWith(1, "differ"));
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm"}, ""), FailsWith(1, "differ"));
}

TEST_F(IceVerify, ChecksAClaimOfImpossible) {
  EXPECT_THAT(Ice({"verify", "end.pbm", "start.pbm"}, "IMPOSSIBLE\n"), Answers(HasSubstr("OK")));
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm"}, "IMPOSSIBLE\n"),
              FailsWith(1, "can be solved"));
}

TEST_F(IceVerify, AnUnreadableListIsBadInput) {
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm"}, "3 0 W\nwest\n"), FailsWith(2, "line 2"));
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm", "none"}), FailsWith(2, "cannot read none"));
  EXPECT_THAT(Ice({"verify", "-", "end.pbm"}), FailsWith(2, "standard input"));
}

TEST_F(IceVerify, AnIllegalMoveIsWrongEvenIfItIsTakenBack) {
  for (const std::string back : {"UNDO\n", "RESET\n"}) {
    EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm"}, "9 9 N\n" + back + kExampleMoves),
                FailsWith(1, "move 1 (9 9 N) is illegal"));
    EXPECT_THAT(Ice({"verify", "end.pbm", "start.pbm"}, "9 9 N\n" + back + "IMPOSSIBLE\n"),
                FailsWith(1, "illegal"));
  }
}

TEST_F(IceVerify, GradesSeveralAnswersALineEach) {
  folder_.Write("ann", kExampleMoves);
  folder_.Write("bad\nname", "west\n");
  folder_.Write("cy", "IMPOSSIBLE\n");
  const Finished run = Ice({"verify", "start.pbm", "end.pbm", "cy", "bad\nname", "none", "ann"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.out,
            "cy: WRONG: IMPOSSIBLE is wrong: the puzzle can be solved in 2 moves\n"
            "bad\\nname: MALFORMED: line 1: 'west' is not a move such as '3 0 W'\n"
            "none: MALFORMED: cannot read none: No such file or directory\n"
            "ann: OK: solved in 2 moves\n");
}

TEST_F(IceVerify, SolvesOnceForAllClaims) {
  folder_.Write("a", "IMPOSSIBLE\n");
  EXPECT_THAT(Shell("ice verify end.pbm start.pbm a a a --stats 2>&1 | grep -c 'at the peak'"),
              Answers("1\n"));
  const std::string grade =
      "a: OK: the puzzle is impossible, and the checker has confirmed the proof\n";
  EXPECT_THAT(Shell("ice verify end.pbm start.pbm a a"), Answers(grade + grade));
}

TEST_F(IceVerify, AClaimThatCannotBeCheckedIsNotMarkedWrong) {
  folder_.Write("claim", "IMPOSSIBLE\n");
  folder_.Write("short", "");
  const Puzzle puzzle = WalkedPuzzle(40, 40, 500, 3000);
  Save("a", puzzle.start);
  Save("b", puzzle.end);
  const Finished run = Shell("ice verify a b claim short --engine search --memory-limit 1M");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, testing::MatchesRegex("claim: UNDECIDED: .*\nshort: WRONG: .*\n"));
}

TEST_F(IceVerify, EachAnswerGetsItsLineWhenTheTimeLimitEndsAStalledRead) {
  const Finished run = Shell("mkfifo a b; ice verify start.pbm end.pbm a b --time-limit 0.1");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, testing::MatchesRegex("a: UNDECIDED: .*\nb: UNDECIDED: .*time limit\n"));
}

TEST_F(IceVerify, JsonKeepsNamesAsText) {
  folder_.Write("a\"\xFF", kExampleMoves);
  EXPECT_THAT(Ice({"verify", "start.pbm", "end.pbm", "a\"\xFF", "--json"}), Answers(R"([
  {
    "file": "a\"�",
    "verdict": "ok",
    "moves": 2,
    "claims_impossible": false,
    "reason": "solved in 2 moves"
  }
]
)"));
}

TEST_F(IceVerify, StrictWantsTheContestsFormat) {
  const std::vector<std::string> strict = {"verify", "start.pbm", "end.pbm", "--strict"};
  EXPECT_THAT(Ice(strict, kExampleMoves), Answers(HasSubstr("OK")));
  EXPECT_THAT(Ice(strict, "3 0 W\n1 2 n\n"), FailsWith(2, "line 2: '1 2 n' is not in the contest"));
}

TEST_F(IceExplore, CountsWhatTheNaiveSolverCounts) {
  const Board board = Draw({"#..#.", "....#", ".#...", "#....", ".#..#"});
  Save("a", board);
  const std::string count = std::to_string(NaiveSolver(board).CountPositions()) + "\n";
  EXPECT_THAT(Ice({"explore", "a"}), Answers(count));
  EXPECT_THAT(Ice({"--threads", "3", "explore", "a"}), Answers(count));
  const Finished told = Ice({"explore", "a", "--stats", "--progress"});
  EXPECT_EQ(told.out, count);
  EXPECT_THAT(told.err, HasSubstr("positions"));
}

TEST_F(IceGenerate, WritesASolvablePuzzleOfTheShapeAskedFor) {
  ASSERT_THAT(Shell("ice generate a b --size 6x3 --bits 6 --moves 4 --seed 1"),
              FailsWith(0, "early"));
  const Puzzle puzzle = ReadPuzzle(folder_.PathOf("a"), folder_.PathOf("b")).value();
  EXPECT_EQ(puzzle.start.width(), 6);
  EXPECT_EQ(puzzle.start.height(), 3);
  EXPECT_EQ(puzzle.start.CountBits(), 6);
  EXPECT_NE(puzzle.start, puzzle.end);
  EXPECT_LE(NaiveSolver(puzzle.start).FewestMoves(puzzle.end).value_or(99), 4);
}

TEST_F(IceGenerate, RepeatsOnlyWithASeed) {
  const std::string command = "ice generate a - --size 20x20 --bits 99 --moves 30 --force";
  EXPECT_EQ(Shell(command + " --seed 4").out, Shell(command + " --seed 4").out);
  EXPECT_NE(Shell(command).out, Shell(command).out);
}

TEST_F(IceGenerate, WalksFromTheUsersBoardAndLeavesItsFileAlone) {
  const std::string mine = "# Mine\n" + folder_.Read("start.pbm");
  folder_.Write("a", mine);
  EXPECT_THAT(Shell("ice generate a b --from a --moves 1 && ice a b | ice verify a b"),
              Answers(HasSubstr("OK")));
  EXPECT_EQ(folder_.Read("a"), mine);
}

TEST_F(IceGenerate, KnowsAFileByAnyOfItsNames) {
  const std::string mine = "# Mine\n" + folder_.Read("start.pbm");
  folder_.Write("a", mine);
  EXPECT_THAT(Shell("ln -s a link && ice generate link b --from ./a --moves 1"), Answers(""));
  EXPECT_THAT(Shell("ice generate b link --from a --moves 2"), FailsWith(2, "overwrite"));
  EXPECT_EQ(folder_.Read("a"), mine);
  EXPECT_THAT(Shell("ice generate new ./new --from a --moves 2"), FailsWith(2, "different"));
}

TEST_F(IceGenerate, SaysWhenNoBitCanMove) {
  EXPECT_THAT(Shell("ice generate a b --size 3x3 --bits 1 --moves 5"), FailsWith(0, "no bit can"));
}

TEST_F(IceGenerate, RefusesABadRecipeAndWritesNothing) {
  const auto generate = [&](const std::string& recipe) {
    return Shell("ice generate a b " + recipe);
  };
  EXPECT_THAT(generate("--size 3x3 --bits 10 --moves 1"), FailsWith(2, "do not fit"));
  EXPECT_THAT(generate("--size 3 --bits 2 --moves 1"), FailsWith(2, "16x12"));
  EXPECT_THAT(generate("--size 99999x99999 --bits 2 --moves 1"), FailsWith(2, "past the limit"));
  EXPECT_THAT(generate("--size 3x3 --bits 2"), FailsWith(2, "--moves"));
  EXPECT_THAT(generate("--size 3x3 --moves 1"), FailsWith(2, "--bits"));
  EXPECT_THAT(generate("--size 3x3 --bits 2 --from start.pbm --moves 1"), FailsWith(2, "either"));
  EXPECT_THAT(Shell("ice generate a a --from start.pbm --moves 1"), FailsWith(2, "different"));
  EXPECT_EQ(folder_.Read("a") + folder_.Read("b"), "");
}

using IceCommand = IceTest;

TEST_F(IceCommand, RefusesOptionsThatItWouldIgnore) {
  EXPECT_THAT(Shell("ice --shortest explore start.pbm"), FailsWith(2, "not an option of explore"));
  EXPECT_THAT(Shell("ice status --local"), FailsWith(2, "--local"));
}

TEST_F(IceCommand, NamesAMistypedWordAndTheNearestRightOne) {
  EXPECT_THAT(Shell("ice verfy start.pbm end.pbm"),
              FailsWith(2, "'verfy' is neither a command nor a file; did you mean verify?"));
  EXPECT_THAT(Shell("ice explor start.pbm"), FailsWith(2, "did you mean explore?"));
  EXPECT_THAT(Shell("ice help gen"), FailsWith(2, "did you mean generate?"));
  EXPECT_THAT(Shell("ice --thraeds 2 start.pbm end.pbm"),
              FailsWith(2, "--thraeds is not an option of ice; did you mean --threads?"));
  EXPECT_THAT(Shell("ice verify --strct=1"), FailsWith(2, "did you mean --strict?"));
  EXPECT_THAT(Shell("ice start.pbm end.pbm c d e"), FailsWith(2, "too many arguments: c d e"));
}

TEST_F(IceCommand, AFileMayBeNamedMuchLikeACommand) {
  EXPECT_THAT(Shell("cp start.pbm slow && cp end.pbm show && ice slow show -j1"),
              Answers(kExampleMoves));
  EXPECT_THAT(Shell("cp start.pbm ./-a && ice -- -a end.pbm"), Answers(kExampleMoves));
}

TEST_F(IceCommand, SolveTakesTimesWithUnitsAndThreadsAsJ) {
  for (const std::string time : {"30s", "5m", "2h", "1h30m", "2.5"}) {
    EXPECT_THAT(Shell("ice solve start.pbm end.pbm -j 2 --time-limit " + time),
                Answers(kExampleMoves));
  }
  EXPECT_THAT(Shell("ice solve start.pbm end.pbm --time-limit 5x"), FailsWith(2, "30s, 5m or 2h"));
  EXPECT_THAT(Shell("ice solve start.pbm end.pbm -j 0"), FailsWith(2, "--threads"));
}

TEST_F(IceCommand, HelpListsOnlyWhatApplies) {
  EXPECT_EQ(Shell("ice help").out, Shell("ice --help").out);
  EXPECT_THAT(Shell("ice help verify"), Answers(Shell("ice verify --help").out));
  EXPECT_THAT(Shell("ice help show"), Answers(testing::Not(HasSubstr("--threads"))));
  EXPECT_THAT(Shell("ice help status"), Answers(testing::Not(HasSubstr("--local"))));
}

TEST_F(IceCommand, ShowPrintsArtThatIsABoardAgain) {
  EXPECT_THAT(Shell("ice show start.pbm end.pbm"),
              Answers("#..#.\n....#\n.#...\n\n##...\n.#..#\n.....\n"));
  EXPECT_THAT(Shell("ice show start.pbm | ice - end.pbm"), Answers(kExampleMoves));
}

}  // namespace
}  // namespace ice
