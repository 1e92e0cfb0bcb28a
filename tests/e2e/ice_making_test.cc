#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/proof/find/invariants.h"
#include "tests/e2e/ice_fixture.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class IceMaking : public IceTest {
 protected:
  Puzzle Made() const { return ReadPuzzle(folder_.PathOf("a"), folder_.PathOf("b")).value(); }
};

// How many positions need each number of moves.
std::vector<int> NaiveCountsByDepth(const Board& start) {
  const NaiveSolver oracle(start);
  std::vector<int> counts;
  for (const Board& position : oracle.Positions()) {
    const size_t depth = oracle.FewestMoves(position).value();
    counts.resize(std::max(counts.size(), depth + 1));
    ++counts[depth];
  }
  return counts;
}

TEST_F(IceMaking, ExploreCountsThePositionsAtEachDepth) {
  const Board board = Draw({"#..#.", "....#", ".#...", "#....", ".#..#"});
  Save("a", board);
  std::string table;
  int depth = 0;
  for (const int count : NaiveCountsByDepth(board)) {
    absl::StrAppend(&table, depth++, " ", count, "\n");
  }
  EXPECT_THAT(Shell("ice explore a --by-depth"), Answers(table));
}

TEST_F(IceMaking, TheHardestEndIsAsFarAsAnyPosition) {
  for (int seed = 1; seed <= 4; ++seed) {
    const Finished run = Shell(absl::StrCat(
        "ice generate a b --size 5x5 --bits 7 --hardest --stats --force --seed ", seed));
    const Puzzle puzzle = Made();
    const int deepest = std::ssize(NaiveCountsByDepth(puzzle.start)) - 1;
    EXPECT_EQ(NaiveSolver(puzzle.start).FewestMoves(puzzle.end), deepest);
    EXPECT_THAT(run, FailsWith(0, absl::StrCat("the end is ", deepest, " move")));
  }
}

TEST_F(IceMaking, ALimitLeavesTheFarthestEndFoundAndSaysSo) {
  for (const std::string limit : {"--time-limit 0.5 -j 1", "--memory-limit 8M"}) {
    EXPECT_THAT(Shell("ice generate a b --size 9x9 --bits 30 --hardest --force --seed 1 " + limit),
                AllOf(FailsWith(0, "the farthest found"), FailsWith(0, limit.substr(2, 4))));
    EXPECT_NE(Made().start, Made().end);
    EXPECT_THAT(Shell("ice a b | ice verify a b"), Answers(HasSubstr("solved")));
  }
}

TEST_F(IceMaking, ANearMissIsImpossibleThoughNoCheapFactSaysSo) {
  for (int seed = 1; seed <= 4; ++seed) {
    const std::string command =
        absl::StrCat("ice generate a b --size 5x5 --bits 8 --impossible --force --seed ", seed);
    ASSERT_THAT(Shell(command), Answers(""));
    const Puzzle puzzle = Made();
    EXPECT_EQ(NaiveSolver(puzzle.start).FewestMoves(puzzle.end), std::nullopt);
    EXPECT_FALSE(RefuteCheaply(puzzle).has_value()) << puzzle;
    ASSERT_THAT(Shell(command), Answers(""));
    EXPECT_EQ(Made().end, puzzle.end);
  }
}

TEST_F(IceMaking, ABoardWithNoNearMissIsGivenUpOn) {
  EXPECT_THAT(Shell("ice generate a b --size 2x2 --bits 2 --impossible --time-limit 0.2"),
              FailsWith(3, "ice: "));
  EXPECT_EQ(folder_.Read("a"), "");
}

TEST_F(IceMaking, ThePictureIsTheEndAndItsFileIsLeftAlone) {
  const std::string picture = ".....\n.###.\n.#.#.\n.....\n";
  folder_.Write("b", picture);
  ASSERT_THAT(Shell("ice generate a b --to b --seed 1"), Answers(""));
  EXPECT_NE(Made().start, Made().end);
  EXPECT_THAT(Shell("ice a b | ice verify a b"), Answers(HasSubstr("solved")));
  EXPECT_THAT(Shell("ice generate b a --to b"), FailsWith(2, "overwrite"));
  EXPECT_EQ(folder_.Read("b"), picture);
  EXPECT_THAT(Shell("ice generate c d --to start.pbm"), FailsWith(0, "no move can lead"));
}

TEST_F(IceMaking, RefusesKindsThatDoNotGoTogether) {
  for (const std::string recipe : {"--to end.pbm --hardest", "--from end.pbm --hardest --moves 3",
                                   "--from end.pbm --hardest --impossible"}) {
    EXPECT_THAT(Shell("ice generate a b " + recipe), FailsWith(2, "--hardest"));
  }
  EXPECT_THAT(Shell("ice generate a b --to end.pbm --from start.pbm"), FailsWith(2, "either"));
}

struct ShownCommand {
  std::string command;
  std::string output = {};
};

std::vector<ShownCommand> ConsoleExamplesOf(const std::string& page) {
  std::ifstream text(SourcePath(page));
  std::vector<ShownCommand> shown;
  bool in_console = false;
  for (std::string line; std::getline(text, line);) {
    if (absl::StartsWith(line, "```")) {
      in_console = line == "```console";
    } else if (in_console && absl::StartsWith(line, "$ ")) {
      shown.push_back({line.substr(2)});
    } else if (in_console) {
      shown.back().output += line + "\n";
    }
  }
  return shown;
}

TEST_F(IceMaking, ThePageMakingPuzzlesIsTrue) {
  ASSERT_THAT(Shell("rm *.pbm; ln -s '" + SourcePath("examples") + "' examples"), Answers(""));
  const std::vector<ShownCommand> shown = ConsoleExamplesOf("docs/making-puzzles.md");
  ASSERT_GT(shown.size(), 10);
  for (const auto& [command, output] : shown) {
    const Finished run = Shell(command);
    EXPECT_EQ(run.out + run.err, output) << command;
  }
}

TEST_F(IceMaking, AContestGoesOnPastSolversThatHangOrFail) {
  EXPECT_THAT(
      Shell(absl::StrCat(R"(echo 'sleep 100 & wait' > hang
      contest() { ')",
                         SourcePath("examples/contest.py"), R"(' . "$@" --no-times | grep start; }
      contest 'sh hang' --limit 0.1; chmod +x hang; contest false ./hang echo 2> log)")),
      Answers("start.pbm  TIMEOUT\nstart.pbm  FAILED  FAILED  MALFORMED\n"));
}

TEST_F(IceMaking, BashCompletesCommandsOptionsAndChoices) {
  const auto complete = [&](const std::string& words) {
    return Shell(
        absl::StrCat("source '", SourcePath("packaging/completion.bash"), "'; COMP_WORDS=(", words,
                     "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));",
                     R"(_ice_complete ice "${COMP_WORDS[@]: -1}" "${COMP_WORDS[@]: -2:1}";)",
                     "echo ${COMPREPLY[*]}"));
  };
  EXPECT_THAT(complete("ice ver"), Answers("verify\n"));
  EXPECT_THAT(complete("ice sta"), Answers("status start.pbm\n"));
  EXPECT_THAT(complete("ice generate a b --ha"), Answers("--hardest\n"));
  EXPECT_THAT(complete("ice a b --thr"), Answers("--threads\n"));
  EXPECT_THAT(complete("ice show --thr"), Answers("--threshold\n"));
  EXPECT_THAT(complete("ice a b --engine sea"), Answers("search\n"));
}

}  // namespace
}  // namespace ice
