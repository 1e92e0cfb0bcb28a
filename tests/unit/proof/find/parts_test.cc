#include "common/proof/find/parts.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "cli/explain/explain.h"
#include "common/proof/find/invariants.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

std::optional<int> FewestMovesPartByPart(const Puzzle& puzzle) {
  int total = 0;
  for (const Part& part : SplitIntoParts(puzzle)) {
    const std::optional<int> moves = NaiveSolver(part.puzzle.start).FewestMoves(part.puzzle.end);
    if (!moves) return std::nullopt;
    total += *moves * static_cast<int>(part.origins.size());
  }
  return total;
}

TEST(PartsTest, CutsOutTheGroupsThatChange) {
  const std::vector<Part> parts = SplitIntoParts(
      {Draw({"#.#....", ".......", "....#.#"}), Draw({"#.#....", ".......", ".....##"})});
  ASSERT_EQ(parts.size(), 1);
  EXPECT_EQ(parts[0].puzzle.start, Draw({"#.#"}));
  EXPECT_EQ(parts[0].puzzle.end, Draw({".##"}));
  EXPECT_THAT(parts[0].OnWholeBoard(Moves{{{0, 0}, Direction::kEast}}),
              testing::ElementsAre(Move{{4, 2}, Direction::kEast}));
  EXPECT_THAT(ReasonFor(parts[0].OnWholeBoard(Refutation{OutsideHull{{1, 0}}})).cells,
              testing::ElementsAre(Cell{5, 2}));
}

TEST(PartsTest, GroupsThatPoseOnePuzzleAreOnePart) {
  const std::vector<Part> parts = SplitIntoParts({Draw({"#.#......",  //
                                                        "...#.#...",  //
                                                        "......#.#"}),
                                                  Draw({"##.......",  //
                                                        "....##...",  //
                                                        "......##."})});
  ASSERT_EQ(parts.size(), 2);
  const Moves moves = {{{2, 0}, Direction::kWest}, {{0, 0}, Direction::kEast}};
  EXPECT_THAT(parts[0].OnWholeBoard(moves),
              testing::ElementsAre(Move{{2, 0}, Direction::kWest}, Move{{0, 0}, Direction::kEast},
                                   Move{{8, 2}, Direction::kWest}, Move{{6, 2}, Direction::kEast}));
  EXPECT_THAT(parts[1].origins, testing::ElementsAre(Cell{3, 1}));
}

TEST(PartsTest, KeepsEveryBitOfAPartThatStraddlesWords) {
  Random random(2);
  for (int i = 0; i < 100; ++i) {
    const Board start = RandomBoard(random.Between(60, 200), 40, random.Between(2, 14), random);
    const Board end = Wander(start, 5, random);
    Board rebuilt = start;
    for (const Part& part : SplitIntoParts({start, end})) {
      (part.puzzle.start ^ part.puzzle.end).ForEachBit([&](Cell cell) {
        for (const Cell origin : part.origins) rebuilt.Flip({origin.x + cell.x, origin.y + cell.y});
      });
    }
    ASSERT_EQ(rebuilt, end) << start;
  }
}

TEST(PartsTest, PartsAddUpToTheWholePuzzle) {
  Random random(3);
  const std::vector<Board> ends = AllBoards(5, 4, 4);
  for (int i = 0; i < 60; ++i) {
    const Board start = RandomBoard(5, 4, 4, random);
    const NaiveSolver oracle(start);
    for (const Board& end : ends) {
      if (RefuteCheaply({start, end})) continue;
      ASSERT_EQ(FewestMovesPartByPart({start, end}), oracle.FewestMoves(end)) << start << end;
    }
  }
}

}  // namespace
}  // namespace ice
