#include <filesystem>

#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

// The boards a and b are a puzzle that takes a chain of windows, or a search.
class IceProof : public IceTest {
 protected:
  static constexpr const char* kConfirmed = "OK: the puzzle is impossible\n";

  IceProof() {
    Save("a", Draw({".#...#", "...#.#", "...#..", "......", "....##", "..#.#."}));
    Save("b", Draw({"......", "...#.#", "...##.", "...##.", "...#..", "..##.."}));
  }
};

TEST_F(IceProof, EachEnginesProofIsAccepted) {
  for (const char* engine : {"auto", "prove", "search"}) {
    EXPECT_THAT(Ice({"a", "b", "--engine", engine, "--proof", "why"}), Answers("IMPOSSIBLE\n"));
    EXPECT_THAT(Shell("ice-check a b why && rm why"), Answers(kConfirmed)) << engine;
  }
  EXPECT_THAT(Shell("ice a b --shortest --proof why >/dev/null && ice-check a b - <why"),
              Answers(kConfirmed));
}

TEST_F(IceProof, ASearchThatSpilledAndWasResumedIsAccepted) {
  Save("a", Draw({".#...#", "....##", "...#..", "...#..", "....#.", "#.#.#."}));
  Save("b", Draw({".....#", "...#.#", "..##..", "....#.", "...#..", ".###.."}));
  const std::string tight = "ice a b --engine search --threads 1 --memory-limit 700K";
  ASSERT_THAT(Shell(tight), FailsWith(3, "filled its memory"));
  const std::string saving = tight + " --spill disk --checkpoint saved --checkpoint-every 0.001";
  ASSERT_EQ(Shell(saving + " --proof /dev/full").status, 5);
  ASSERT_FALSE(std::filesystem::is_empty(folder_.PathOf("saved")));
  EXPECT_THAT(Shell(saving + " --proof why >/dev/null && ice-check a b why"), Answers(kConfirmed));
}

TEST_F(IceProof, ASolvablePuzzleGetsNoFile) {
  EXPECT_THAT(Ice({"start.pbm", "end.pbm", "--proof", "why"}), Answers(kExampleMoves));
  EXPECT_FALSE(std::filesystem::exists(folder_.path() + "/why"));
}

TEST_F(IceProof, TheCheckerNamesWhatIsWrong) {
  Ice({"end.pbm", "start.pbm", "--proof", "why"});
  EXPECT_THAT(Shell("ice-check start.pbm end.pbm why"), FailsWith(1, "ice-check: why: line "));
  EXPECT_THAT(Shell("head -n -1 why | ice-check end.pbm start.pbm -"), FailsWith(1, "cut short"));
  EXPECT_THAT(Shell("ice-check a b none"), FailsWith(1, "cannot read none"));
  EXPECT_THAT(Shell("ice-check a b /dev/zero"), FailsWith(1, "/dev/zero: this is not plain text"));
  EXPECT_THAT(Shell("ice-check a none why"), FailsWith(2, "cannot read none"));
  EXPECT_THAT(Shell("ice-check a b"), FailsWith(2, "FILE"));
  Ice({"a", "b", "--engine", "search", "--proof", "why"});
  EXPECT_THAT(Shell("ice-check a b why --memory-limit 2K"), FailsWith(3, "memory limit"));
}

TEST_F(IceProof, TheCheckerTakesTheLineEndsAndBlanksOfAnyEditor) {
  Ice({"end.pbm", "start.pbm", "--proof", "why"});
  for (const std::string edit : {R"(tr '\n' '\r')", R"(sed 's/ /\xC2\xA0/; $s/$/\n\x1A/')"}) {
    EXPECT_THAT(Shell(edit + " < why | ice-check end.pbm start.pbm -"), Answers(kConfirmed));
  }
}

TEST_F(IceProof, TheAnswerIsPrintedEvenIfItsProofIsLost) {
  const Finished run = Ice({"a", "b", "--proof", "/dev/full"});
  EXPECT_EQ(run.out, "IMPOSSIBLE\n");
  EXPECT_EQ(run.status, 5);
  EXPECT_THAT(run.err, HasSubstr("cannot write /dev/full"));
  EXPECT_THAT(Ice({"a", "b", "--proof", "./b"}), FailsWith(2, "would overwrite"));
  EXPECT_THAT(Ice({"a", "b", "--proof", "x", "--svg", "x"}), FailsWith(2, "different files"));
}

TEST_F(IceProof, VerifySaysWhetherTheCheckerConfirmedIt) {
  for (const char* engine : {"prove", "search"}) {
    EXPECT_THAT(Ice({"verify", "a", "b", "--engine", engine}, "IMPOSSIBLE\n"),
                Answers(AllOf(StartsWith("OK: "), HasSubstr("the checker has confirmed"))));
  }
}

TEST_F(IceProof, AClaimThatTheCheckerHasNoMemoryToConfirmIsUndecided) {
  folder_.Write("claim", "IMPOSSIBLE\n");
  const Finished run = Shell(R"(for limit in $(seq 100 100 800); do
      ice verify end.pbm start.pbm claim claim --memory-limit $limit; done)");
  EXPECT_THAT(run.out, ::testing::ContainsRegex("UNDECIDED: [^\n]*has not confirmed"));
  EXPECT_THAT(run.out, ::testing::Not(::testing::ContainsRegex("OK: [^\n]*has not confirmed")));
}

TEST_F(IceProof, ExplainAndThePictureShowTheChain) {
  EXPECT_THAT(Ice({"a", "b", "--engine", "prove", "--explain", "--svg", "x"}).err,
              AllOf(HasSubstr("earlier checks"), HasSubstr("\n  1. ")));
  EXPECT_THAT(Shell("cat x").out, HasSubstr("Check 1: "));
}

}  // namespace
}  // namespace ice
