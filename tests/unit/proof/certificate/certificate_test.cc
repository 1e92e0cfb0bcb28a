// The seeded tests go on where they left off, so --gtest_repeat tries more puzzles.

#include "common/proof/certificate/certificate.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <limits>
#include <map>
#include <string>

#include "cli/explain/explain.h"
#include "common/proof/certificate/position_writer.h"
#include "common/proof/find/invariants.h"
#include "common/proof/find/trim.h"
#include "common/proof/find/witness_text.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"
#include "tests/support/scoped_variable.h"
#include "tests/unit/proof/certificate/helpers.h"

namespace ice {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// Also sends the refutation through its text. Returns the certificate.
std::string ExpectAccepted(const Puzzle& puzzle, const Refutation& why) {
  const std::string text = FormatRefutation(why);
  EXPECT_EQ(FormatRefutation(ParseRefutation(text).value()), text);
  std::string certificate = CertificateOf(puzzle, why);
  EXPECT_EQ(Judge(puzzle, certificate), kAccepted) << puzzle << certificate;
  return certificate;
}

// Counts the certificates that have a line with each first word.
class StepCensus {
 public:
  void Add(const std::string& certificate) {
    for (auto& [step, count] : counts_) count += certificate.find("\n" + step) != std::string::npos;
  }

  void ExpectEveryStep() const {
    for (const auto& [step, count] : counts_) EXPECT_GT(count, 0) << step;
  }

 private:
  std::map<std::string, int> counts_ = {{"part", 0},
                                        {"count", 0},
                                        {"hull", 0},
                                        {"gain", 0},
                                        {"gaps", 0},
                                        {"no-last-move", 0},
                                        {"origins", 0},
                                        {"closure", 0},
                                        {"window", 0},
                                        {"no-path", 0},
                                        {"positions forward", 0},
                                        {"positions backward", 0}};
};

void ExpectEveryMethodCertified(const Puzzle& puzzle, bool solvable, Random& random,
                                StepCensus& census) {
  const std::optional<Refutation> verdict = RefuteWith("auto", puzzle);
  ASSERT_EQ(verdict.has_value(), !solvable) << puzzle;
  if (solvable) return;
  const std::array one_invariant = {kInvariants[random.Below(kInvariants.size())]};
  for (const std::optional<Refutation>& why :
       {verdict, RefuteCheaply(puzzle, one_invariant), RefuteWith("search", puzzle),
        RefuteByPrunedSearch(puzzle), RefuteByWindows(puzzle, random.Between(3, 7), 8)}) {
    if (why) census.Add(ExpectAccepted(puzzle, *why));
  }
}

TEST(CertificateTest, EveryImpossibleSmallPuzzleGetsOneThatIsAccepted) {
  static Random random(1);
  StepCensus census;
  for (int starts = 0; starts < 250; ++starts) {
    const Board start = SmallStart(random);
    const NaiveSolver naive(start);
    for (int ends = 0; ends < 8; ++ends) {
      const Puzzle puzzle = {start, Nudge(Wander(start, random.Below(8), random), random)};
      ExpectEveryMethodCertified(puzzle, naive.FewestMoves(puzzle.end).has_value(), random, census);
      if (HasFailure()) return;
    }
  }
  census.ExpectEveryStep();
}

TEST(CertificateTest, ABrimHoldsOnlyBeyondEveryBitBetweenTwoFullSides) {
  const Board start = Draw({"######", "..#...", ".#....", "######"});
  const Puzzle cup = {start, Draw({"######", "....#.", ".#....", "######"})};
  const std::string certificate = ExpectAccepted(cup, RefuteCheaply(cup).value());
  EXPECT_THAT(certificate, HasSubstr("brim 4 1"));
  for (const Puzzle& other : {Puzzle{Draw({"######", "..#...", "....#.", "######"}), cup.end},
                              Puzzle{start, Draw({"######", "....#.", ".#.#..", "###.##"})}}) {
    EXPECT_THAT(Judge(other, certificate), HasSubstr("beyond no brim"));
  }
}

TEST(CertificateTest, ASearchMayRestOnDeletedSlidesAndOnTables) {
  for (const Puzzle& puzzle :
       {Puzzle{Draw({"##..#", ".#.#.", ".....", ".....", "#..#."}),
               Draw({"....#", "...#.", ".##..", ".##..", ".#..."})},
        Puzzle{Draw({".......#", ".##..#..", ".......#", "........", ".#....#."}),
               Draw({".......#", "..##...#", ".##.....", "......#.", "........"})}}) {
    Refutation why = RefuteByPrunedSearch(puzzle).value();
    EXPECT_THAT(ExpectAccepted(puzzle, why), HasSubstr("\ntable "));
    SearchRanDry& dry = std::get<SearchRanDry>(why.witness);
    dry.tables.clear();
    dry.chain->steps.clear();
    EXPECT_THAT(Judge(puzzle, CertificateOf(puzzle, why)), HasSubstr("is not listed"));
  }
}

// No invariant decides it, and about one in ten is impossible.
Puzzle NearMiss(Random& random) {
  while (true) {
    const int width = random.Between(5, 10);
    const Board start = RandomBoard(width, random.Between(5, width), random.Between(7, 12), random);
    Puzzle puzzle = {start, Nudge(Wander(start, random.Between(5, 30), random), random)};
    if (puzzle.start != puzzle.end && !RefuteCheaply(puzzle)) return puzzle;
  }
}

TEST(CertificateTest, AChainHoldsBothWholeAndTrimmed) {
  static Random random(3);
  size_t whole = 0;
  size_t trimmed = 0;
  for (int i = 0; i < 150; ++i) {
    const Puzzle puzzle = NearMiss(random);
    const std::optional<Refutation> why = RefuteByWindows(puzzle, i % 2 == 0 ? 62 : 6, 8);
    if (!why) continue;
    EXPECT_EQ(Judge(puzzle, FormatCertificate(*why).value()), kAccepted) << puzzle;
    ExpectAccepted(puzzle, *why);
    if (const auto dry = RefuteByPrunedSearch(puzzle)) ExpectAccepted(puzzle, *dry);
    whole += StepsOf(*why).size();
    trimmed += StepsOf(Trim(puzzle, *why)).size();
  }
  EXPECT_GT(trimmed, 0);
  EXPECT_LT(trimmed, whole);
}

TEST(CertificateTest, AProofInACornerOfABigBoardNamesItsRegion) {
  Random random(7);
  Puzzle puzzle = {.start = RandomBoard(300, 200, 30'000, random), .end = {}};
  puzzle.start.Clear({299, 199});
  puzzle.end = Wander(puzzle.start, 2, random);
  puzzle.end.Set({299, 199});
  EXPECT_THAT(ExpectAccepted(puzzle, RefuteByWindows(puzzle, 62, 4).value()),
              HasSubstr("region 238 138 299 199\n"));
}

TEST(CertificateTest, TrimLeavesAProofAloneThatDoesNotHoldOrFit) {
  for (const char* text : {"region 0 0 4 2\nwindow 1 0 0\nno-path 3 0\n",
                           "region 0 0 5 2\nwindow 1 0 0\nno-path 3 0\n",
                           "region 0 0 4 2\nwindow 1 9 9\nno-path 3 0\n",
                           "region 0 0 4 2\nwindow 1 0 0\nno-path 3 0 3 0\n",
                           "part 1 1 9 9\nregion 0 0 4 2\nwindow 1 0 0\nno-path 3 0\n"}) {
    EXPECT_EQ(FormatRefutation(Trim(ExamplePuzzle(), ParseRefutation(text).value())), text);
  }
}

TEST(CertificateTest, AMalformedWitnessIsRefused) {
  for (const char* text : {"", "count 1", "count 1 2 3", "hull 9999999 0", "gaps 2 0 1 0",
                           "region 0 0 1 1\nclosure 1 up\nno-path 0 0", "positions forward"}) {
    EXPECT_FALSE(ParseRefutation(text).ok()) << text;
  }
  EXPECT_EQ(ParseChain(FormatChain({})).value(), Chain{});
}

TEST(CertificateTest, NoneIsWrittenWithoutItsProof) {
  EXPECT_FALSE(FormatCertificate({SearchRanDry{}}).ok());
}

// Every position that the start can reach, but for the last `left_out`.
std::string ListAll(const Board& start, size_t left_out) {
  std::vector<Board> positions = NaiveSolver(start).Positions();
  positions.resize(positions.size() - left_out);
  PositionWriter writer(start, {});
  for (const Board& position : positions) {
    EXPECT_TRUE(writer.Add((position - start).Bits(), (start - position).Bits()).ok());
  }
  return FormatCertificate({SearchRanDry{.positions = std::move(writer).Finish()}}).value();
}

TEST(CertificateTest, ALongListIsCompressedAndCheckedInSlicesOfMemory) {
  const Board start = Draw({"#...#", "..#..", "#....", "#.#.#"});
  const Puzzle puzzle = {start, Draw({"#####", ".....", "#....", "#...."})};
  const std::string certificate = ListAll(start, 0);
  EXPECT_THAT(certificate.substr(0, 20), StartsWith("\x28\xB5\x2F\xFD"));
  MemoryBudget memory(300'000);
  ASSERT_GT(100 * NaiveSolver(start).CountPositions(), 2 * memory.limit());
  EXPECT_EQ(Judge(puzzle, certificate), kAccepted);
  EXPECT_EQ(Judge(puzzle, certificate, memory), kAccepted);
  EXPECT_THAT(Judge(puzzle, ListAll(start, 1), memory), HasSubstr("is not listed"));
  MemoryBudget tiny(100);
  EXPECT_THAT(Judge(puzzle, certificate, tiny), HasSubstr("RESOURCE_EXHAUSTED"));
}

// Each position differs in so many cells that a few fill a block.
std::string ListShiftedRows(int threads) {
  const Board root(1 << 14, 16);
  PositionWriter writer(root, {}, threads);
  for (int shift = 0; shift < 48; ++shift) {
    std::vector<Cell> row;
    for (int x = shift; x < root.width(); ++x) row.push_back({x, 0});
    EXPECT_TRUE(writer.Add(row, {}).ok());
  }
  return FormatCertificate({SearchRanDry{.positions = std::move(writer).Finish()}}).value();
}

TEST(PositionWriterTest, AHelperWritesTheSameBlocks) {
  const std::string alone = ListShiftedRows(1);
  EXPECT_TRUE(ListShiftedRows(2) == alone);
}

TEST(PositionListTest, KeepsItsBlocksInOrderBeyondMemory) {
  PositionList list;
  std::string all;
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    const std::string frame(letter == 'd' ? 10 : 600'000, letter);
    ASSERT_TRUE(list.Append({2, frame}).ok());
    all += frame;
  }
  std::string read;
  EXPECT_TRUE(list.ForEachBlock([&](const PositionBlock& block) {
                    read += block.frame;
                    return absl::OkStatus();
                  })
                  .ok());
  EXPECT_TRUE(read == all);
  EXPECT_EQ(list.count(), 8);
}

TEST(PositionListTest, RefusesACountThatOverflows) {
  PositionList list;
  ASSERT_TRUE(list.Append({std::numeric_limits<int64_t>::max(), "a"}).ok());
  EXPECT_TRUE(absl::IsDataLoss(list.Append({1, "b"})));
}

TEST(PositionListTest, NamesAFolderThatItCannotWriteTo) {
  const ScopedVariable folder("TMPDIR", "/no/such/folder");
  EXPECT_THAT(PositionList().Append({1, std::string(2 << 20, 'a')}).ToString(),
              HasSubstr("/no/such/folder: No such file"));
}

}  // namespace
}  // namespace ice
