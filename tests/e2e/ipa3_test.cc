#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "tests/e2e/ice_fixture.h"
#include "tests/support/naive_pieces.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

constexpr const char* kTwoTurnsOfOnePiece = "0100010001100000\n0111010000000000\n";

std::string OracleCount(int size, const std::string& kind, bool no_holes = false) {
  return absl::StrCat(NaivePieces(size, kind, no_holes).size(), "\n");
}

// The first lines that a long command prints on standard error. It is then killed.
std::string FirstMessages(const std::string& command, int lines) {
  return RunShell(
             absl::StrCat("exec 3< <(exec ", command, " 2>&1); head -n ", lines, " <&3; kill $!"))
      .out;
}

TEST(Ipa3, PrintsEachStageInTheAssignmentsFormat) {
  const Surroundings pieces = {.input = kTwoTurnsOfOnePiece};
  EXPECT_THAT(RunShell("ipa3 partition 3"), Answers("[1 1 1]\n[1 2]\n[2 1]\n[3]\n"));
  EXPECT_THAT(RunShell("(cat; echo 0100101001100000) | ipa3 validate -", pieces), Answers("2 1"));
  EXPECT_THAT(RunShell("cat > file; ipa3 distinct file", pieces), Answers("1"));
  EXPECT_THAT(RunShell("ipa3 generate 4 | grep -cxE '[01]{16}'"),
              Answers(OracleCount(4, "blokus")));
}

TEST(Ipa3, WhatStageFourPrintsIsAllValidAndAllDistinct) {
  for (int size = 4; size <= 10; ++size) {
    const size_t count = NaivePieces(size, "blokus").size();
    EXPECT_THAT(RunShell(absl::StrCat("ipa3 generate ", size,
                                      " > file; ipa3 validate file; echo; ipa3 distinct file")),
                Answers(absl::StrCat(count, " 0\n", count)));
  }
}

TEST(Ipa3, ABareArgumentMeansTheStageThatIsNamed) {
  const Surroundings pieces = {.input = kTwoTurnsOfOnePiece};
  EXPECT_THAT(RunShell("IPA3_STAGE=1 ipa3 2"), Answers("[1 1]\n[2]\n"));
  EXPECT_THAT(RunShell("cat > 7; IPA3_STAGE=2 ipa3 7", pieces), Answers("2 0"));
  EXPECT_THAT(RunShell("IPA3_STAGE=3 ipa3 -", pieces), Answers("1"));
  EXPECT_THAT(RunShell("IPA3_STAGE=4 ipa3 2 --format art"), Answers("##\n\n"));
  EXPECT_THAT(RunShell("IPA3_STAGE=5 ipa3 2"), FailsWith(2, "IPA3_STAGE: '5'"));
}

TEST(Ipa3, WithNoStageANumberIsStageOneAndAFileStageTwo) {
  if (!std::string(ICE_STAGE).empty()) GTEST_SKIP() << "this build has a stage";
  EXPECT_THAT(RunShell("ipa3 2"), Answers("[1 1]\n[2]\n"));
  EXPECT_THAT(RunShell("cat > file; ipa3 file", {.input = kTwoTurnsOfOnePiece}), Answers("2 0"));
  EXPECT_THAT(RunShell("ipa3 -3"), FailsWith(2, "'-3' is not a whole number"));
}

TEST(Ipa3, ExplainsInvalidLinesOnStandardError) {
  const Finished run = RunShell("ipa3 validate --explain -", {.input = "\n0001111000000000\n"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, "0 1");
  EXPECT_EQ(run.err, "line 2: the ones are not connected\n");
}

TEST(Ipa3, ExplainsWhichLinesRepeatWhich) {
  const Finished run = RunShell("(cat; echo; echo 1100; echo 1010) | ipa3 distinct --explain -",
                                {.input = kTwoTurnsOfOnePiece});
  EXPECT_EQ(run.out, "2");
  EXPECT_EQ(run.err, "line 2: repeats line 1\nline 5: repeats line 4\n");
}

TEST(Ipa3, PrintsARangeAsABFileAndEveryKindAsATable) {
  EXPECT_THAT(RunShell("ipa3 count 6..7 --kind free"),
              Answers(absl::StrCat("6 ", OracleCount(6, "free"), "7 ", OracleCount(7, "free"))));
  EXPECT_THAT(RunShell("ipa3 count 2..3 --kind all | tr '\\t' ,"),
              Answers("n,blokus,free,one-sided,fixed,none,axis,diagonal,half-turn,both-axes,"
                      "both-diagonals,quarter-turn,all\n"
                      "2,1,1,1,2,0,0,0,0,1,0,0,0\n"
                      "3,2,2,2,6,0,0,1,0,1,0,0,0\n"));
}

TEST(Ipa3, CountsAndListsOneClassOfSymmetry) {
  EXPECT_THAT(RunShell("ipa3 generate 5 --symmetry all --format art"),
              Answers(".#.\n###\n.#.\n\n"));
  EXPECT_THAT(RunShell("ipa3 count 14 --kind free --symmetry half-turn"),
              Answers(RunShell("ipa3 generate 14 --symmetry half-turn | wc -l").out));
}

TEST(Ipa3, ACountThatIsKilledOrStoppedCarriesOnFromItsCheckpoint) {
  const Finished run = RunShell(R"(
      count="ipa3 count 20..27 --kind free --checkpoint saved --checkpoint-every 0.01"
      for signal in KILL TERM KILL INT KILL; do timeout -s $signal 0.09 $count > /dev/null; done
      ipa3 count 45 --kind free --checkpoint other --time-limit 0.05; echo $?
      $count --checkpoint other; echo $?
      $count; ls saved)");
  EXPECT_EQ(run.out, "3\n2\n" + RunShell("ipa3 count 20..27 --kind free").out);
  EXPECT_THAT(run.err, HasSubstr("carries on from other/checkpoint"));
}

TEST(Ipa3, AListCarriesOnInItsOwnFileAndHarmsNoOther) {
  const Finished run = RunShell(R"(
      list="ipa3 generate 12 --kind fixed --format art"
      saving="$list --checkpoint saved --checkpoint-every 0.001"
      echo heading | tee list other > whole; $list >> whole
      for blocks in 1 1000 3000; do (trap '' XFSZ; ulimit -f $blocks; $saving >> list); done
      $saving >> other; echo $? $(cat other)
      $saving | cat; echo ${PIPESTATUS[0]}
      $saving --threads 7 >> list && cmp list whole && echo same)");
  EXPECT_EQ(run.out, "2 heading\n2\nsame\n") << run;
}

TEST(Ipa3, CountsAndListsEachKind) {
  for (const std::string kind : {"blokus", "free", "one-sided", "fixed"}) {
    EXPECT_THAT(RunShell("ipa3 count 8 --kind " + kind), Answers(OracleCount(8, kind)));
    EXPECT_THAT(RunShell("ipa3 generate 8 --no-holes --kind " + kind + " | wc -l"),
                Answers(OracleCount(8, kind, true)));
  }
  EXPECT_THAT(RunShell("ipa3 generate 5 --format svg | grep -c '<path'"),
              Answers(OracleCount(5, "blokus")));
}

TEST(Ipa3, PartsJoinAndSumToTheWhole) {
  EXPECT_THAT(RunShell("cmp <(ipa3 generate 11 --kind free --threads 1) "
                       "<(for i in 1 2 3; do ipa3 generate 11 --kind free --part $i/3; done)"),
              Answers(""));
  EXPECT_THAT(RunShell("for i in 1 2 3 4 5; do ipa3 count 9 --kind free --part $i/5; done | "
                       "LC_ALL=C awk '{ sum += $1 } END { print sum }'"),
              Answers(OracleCount(9, "free")));
}

TEST(Ipa3, RefusesBadInputWithAMessageThatNamesIt) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "a command or an argument is required"},
           {"genrate 5", "genrate"},
           {"partition 0", "'0' is not a whole number from 1 to 64"},
           {"generate 33", "'33' is not a whole number from 1 to 32"},
           {"count 4.5", "'4.5' is not a whole number"},
           {"count 61", "'61' is not a whole number from 1 to 60"},
           {"count 5..4", "'4' is not a whole number from 5 to 60"},
           {"count 33 --kind free --no-holes", "up to 32 squares"},
           {"count 5 --kind fixed --symmetry axis", "--symmetry is for --kind free"},
           {"generate 5 --kind all", "'all' is not one of"},
           {"generate 5 --format svg --checkpoint saved", "SVG"},
           {"count", "N is required"},
           {"count 5 --kind round", "'round' is not one of blokus, free, one-sided, fixed"},
           {"count 5 --part 3", "'3' is not a part such as 2/8"},
           {"count 5 --part 3/2", "'3' is not a whole number from 1 to 2"},
           {"validate missing.txt", "missing.txt"},
           {"distinct .", "directory"},
           {"distinct - <<< 11", "standard input: line 1 is not a piece"},
           {"generate 20 --kind fixed --format svg", "at most 100000 pieces"}}) {
    EXPECT_THAT(RunShell("ipa3 " + arguments), FailsWith(2, message)) << arguments;
  }
}

TEST(Ipa3, AFullDiskIsAnErrorAndAClosedPipeIsQuiet) {
  for (const std::string command : {"partition 60", "generate 30", "count 5", "validate -"}) {
    EXPECT_THAT(RunShell("ipa3 " + command + " > /dev/full"), FailsWith(5, "No space left"));
  }
  EXPECT_THAT(RunShell("trap '' PIPE; ipa3 generate 30 | head -n 1 | wc -c"), Answers("901\n"));
  EXPECT_THAT(RunShell("ipa3 partition 60 | head -c 4"), Answers("[1 1"));
}

TEST(Ipa3, ACountGivesUpAtItsLimits) {
  EXPECT_THAT(RunShell("ipa3 count 46 --kind free --time-limit 0.1"), FailsWith(3, "time limit"));
  EXPECT_THAT(RunShell("ipa3 count 40 --kind free --memory-limit 200K"),
              FailsWith(3, "memory limit of 200"));
}

TEST(Ipa3, ACountThatCannotFitSaysSoFirstAndLeavesNoCheckpoint) {
  const std::string count = "ipa3 count 58 --kind fixed --memory-limit ";
  EXPECT_THAT(RunShell(count + "500M --checkpoint saved; status=$?; ls saved; exit $status"),
              FailsWith(3, "needs about 1.6 GiB"));
  EXPECT_THAT(FirstMessages(count + "1400M", 1),
              HasSubstr("warning: counting to 58 squares needs about 1.6 GiB"));
}

TEST(Ipa3, ACountThatOutgrowsItsMemoryGoesOnInASpillFolder) {
  const std::string count = "ipa3 count 46 --kind fixed --part 25/20000 --threads 4";
  EXPECT_THAT(RunShell(count + " --memory-limit 1500K"), FailsWith(3, "--spill DIR"));
  EXPECT_THAT(RunShell(count + " --memory-limit 1500K --spill disk; ls -A disk"),
              Answers(RunShell(count).out));
  EXPECT_THAT(RunShell("ulimit -f 8; " + count + " --memory-limit 1500K --spill disk"),
              FailsWith(5, "cannot spill to disk"));
  EXPECT_THAT(RunShell(count + " --spill /dev/null/disk"), FailsWith(2, "cannot spill to"));
}

TEST(Ipa3, ReportsProgressAndStatisticsOnStandardErrorWhenAsked) {
  const Finished run = RunShell("ipa3 count 9 --kind fixed --progress --stats");
  EXPECT_EQ(run.out, OracleCount(9, "fixed"));
  EXPECT_THAT(run.err, AllOf(ContainsRegex("s: [0-9.]+%"), HasSubstr("pieces: " + run.out)));
}

TEST(Ipa3, EstimatesTheTimeLeftButNotFromTheFirstMoment) {
  EXPECT_THAT(FirstMessages("ipa3 count 50 --kind fixed --progress --threads 1", 2),
              ContainsRegex("^0 s: 0.0%\n[0-9]+ s: [0-9.]+%, about .* left\n$"));
}

TEST(Ipa3, MemoryStaysFlatForLongInputAndASlowReader) {
  if (kSanitized) GTEST_SKIP() << "sanitizers reserve address space";
  EXPECT_THAT(
      RunShell("ulimit -s 256 -d 30000; head -c 100M /dev/zero | tr '\\0' 1 | ipa3 validate -"),
      Answers("0 1"));
  EXPECT_THAT(RunShell("ipa3 generate 15 --kind free | (ulimit -v 40000; ipa3 distinct -)"),
              FailsWith(3, "out of memory after"));
  EXPECT_THAT(RunShell("ulimit -s 256 -d 100000; ipa3 generate 32 --kind fixed --threads 2 | "
                       "(sleep 0.5; head -n 200000 | wc -l)"),
              Answers("200000\n"));
}

TEST(Ipa3, EveryStageFreesAllItsMemoryOnASmallStack) {
  if (kSanitized || RunShell("command -v valgrind").status != 0) GTEST_SKIP() << "needs valgrind";
  for (const std::string command :
       {"partition 5", "validate -", "distinct -", "generate 11 --threads 2",
        "count 12..14 --kind all --threads 2", "verify 4 --json <(ipa3 generate 4)"}) {
    const Finished run =
        RunShell("ulimit -s 256; valgrind ipa3 " + command, {.input = kTwoTurnsOfOnePiece});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, AllOf(ContainsRegex("heap usage: [1-9]"), HasSubstr("SUMMARY: 0 errors"),
                               HasSubstr("All heap blocks were freed")));
  }
}

}  // namespace
}  // namespace ice
