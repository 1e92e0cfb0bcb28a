#include "common/proof/find/invariants.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <utility>

#include "cli/explain/explain.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Statement ReasonBy(Invariant invariant, const Puzzle& puzzle) {
  EXPECT_EQ(NaiveSolver(puzzle.start).FewestMoves(puzzle.end), std::nullopt);
  EXPECT_FALSE(RefuteCheaply(puzzle, {}));
  EXPECT_TRUE(RefuteCheaply(puzzle));
  return ReasonFor(RefuteCheaply(puzzle, std::array{invariant}).value_or(Refutation{}));
}

void ExpectNoReachableEndRefuted(const Board& start) {
  for (const Board& end : NaiveSolver(start).Positions()) {
    ASSERT_FALSE(RefuteCheaply({start, end})) << start << end;
  }
}

TEST(InvariantsTest, TheBitCountIsFixed) {
  EXPECT_THAT(ReasonBy(Invariant::kBitCount, {Draw({"#.#"}), Draw({"###"})}).text,
              HasSubstr("the start has 2 and the end has 3"));
}

TEST(InvariantsTest, BitsStayInTheHull) {
  EXPECT_THAT(ReasonBy(Invariant::kHull, {Draw({"#.#", "#.."}), Draw({"##.", ".#."})}).cells,
              ElementsAre(Cell{1, 1}));
}

TEST(InvariantsTest, BitsStayInTheirPart) {
  const Puzzle puzzle = {Draw({"...#.#", "#.#..."}), Draw({"...###", "#....."})};
  EXPECT_THAT(ReasonBy(Invariant::kPartBitCount, puzzle).cells,
              ElementsAre(Cell{3, 0}, Cell{5, 0}));
}

TEST(InvariantsTest, AnOutermostLineGainsNoBit) {
  const Puzzle puzzle = {Draw({"#.#", ".#.", "#.#"}), Draw({"###", "...", "#.#"})};
  EXPECT_THAT(ReasonBy(Invariant::kOuterLines, puzzle).text, HasSubstr("from 2 to 3"));
}

TEST(InvariantsTest, AGapOfAnOutermostLineNeverSplits) {
  const Puzzle puzzle = {Draw({"##...##", ".......", "##....."}),
                         Draw({"#..#..#", "#......", "##....."})};
  EXPECT_THAT(ReasonBy(Invariant::kOuterLines, puzzle).text, HasSubstr("never split"));
}

TEST(InvariantsTest, NoBitRisesInACup) {
  const Puzzle puzzle = {Draw({"#...#", "#...#", "#.#.#", "##..#", "#####"}),
                         Draw({"#...#", "##..#", "#...#", "##..#", "#####"})};
  EXPECT_THAT(ReasonBy(Invariant::kBrim, puzzle).cells, ElementsAre(Cell{1, 1}));
}

TEST(InvariantsTest, TheLastMoveLeavesABitAgainstItsBlocker) {
  const Puzzle puzzle = {Draw({"#.#", "...", "#.#"}), Draw({"#.#", ".#.", "#.."})};
  EXPECT_THAT(ReasonBy(Invariant::kLastMove, puzzle).text, HasSubstr("no move can be last"));
}

TEST(InvariantsTest, ABitLeavesOnlyAlongALineThatCanHoldAPair) {
  const Puzzle puzzle = {Draw({"#.#..", ".....", "#...#", ".....", "..#.#"}),
                         Draw({"..#..", ".....", "##.##", ".....", "..#.."})};
  EXPECT_THAT(ReasonBy(Invariant::kOrigins, puzzle).cells, ElementsAre(Cell{0, 0}));
}

TEST(InvariantsTest, NoSolvableTinyPuzzleIsRefuted) {
  for (const auto& [width, height] : {std::pair{4, 3}, {2, 5}, {9, 1}}) {
    for (int bits = 0; bits <= width * height; ++bits) {
      for (const Board& start : AllBoards(width, height, bits)) ExpectNoReachableEndRefuted(start);
    }
  }
}

TEST(InvariantsTest, NoWalkIsRefutedOrLeavesTheChangeableCells) {
  Random random(4);
  for (int i = 0; i < 500; ++i) {
    const int width = random.Between(2, i % 2 == 0 ? 8 : 140);
    const int height = random.Between(2, 8);
    const Board start = RandomBoard(width, height, random.Between(2, width * height / 2), random);
    const Board middle = Wander(start, random.Below(10), random);
    const Puzzle puzzle = {start, Wander(middle, random.Below(10), random)};
    ASSERT_FALSE(RefuteCheaply(puzzle)) << puzzle;
    ASSERT_EQ(((start ^ middle) - CheapPruning(puzzle).changeable).CountBits(), 0) << puzzle;
  }
}

TEST(InvariantsTest, OnlyOriginsCanChangeAndNoCornerThatTheEndNeeds) {
  EXPECT_EQ(CheapPruning({Draw({"#.#", "...", "#.#"}), Draw({"##.", "...", "#.#"})}).changeable,
            Draw({".##", "...", "..."}));
}

}  // namespace
}  // namespace ice
