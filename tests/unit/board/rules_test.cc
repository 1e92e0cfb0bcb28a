#include "common/board/rules.h"

#include "gmock/gmock.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

using enum Direction;
using testing::HasSubstr;

std::string ReplayError(const Moves& moves) {
  return std::string(Replay(ExamplePuzzle(), moves).message());
}

TEST(Rules, AllowOnlyMovesThatEndAtABlocker) {
  EXPECT_EQ(FormatMoves(LegalMoves(ExamplePuzzle().start)), "0 0 E\n3 0 W\n");
}

TEST(Rules, AcceptTheAssignmentsSolution) {
  EXPECT_TRUE(Replay(ExamplePuzzle(), Moves{{{3, 0}, kWest}, {{1, 2}, kNorth}}).ok());
}

TEST(Rules, NameTheFirstBadMoveAndItsCause) {
  EXPECT_THAT(ReplayError({{{9, 0}, kWest}}), HasSubstr("cell is off the board"));
  EXPECT_THAT(ReplayError({{{2, 0}, kWest}}), HasSubstr("no bit"));
  EXPECT_THAT(ReplayError({{{3, 0}, kEast}}), HasSubstr("slide off"));
  EXPECT_THAT(ReplayError({{{3, 0}, kWest}, {{1, 0}, kWest}}),
              HasSubstr("move 2 (1 0 W) is illegal: the bit already touches"));
  EXPECT_THAT(ReplayError({{{3, 0}, kWest}}), HasSubstr("2 cells differ"));
}

TEST(Rules, AgreeWithTheOracleOnEveryMove) {
  for (const Board& start : AllBoards(4, 3, 4)) {
    const NaiveSolver oracle(start);
    std::vector<Board> expected = oracle.Positions();
    std::erase_if(expected, [&](const Board& board) { return oracle.FewestMoves(board) != 1; });
    std::vector<Board> reached;
    for (const Move move : LegalMoves(start)) MakeMove(reached.emplace_back(start), move);
    EXPECT_THAT(reached, testing::UnorderedElementsAreArray(expected)) << start;
  }
}

}  // namespace
}  // namespace ice
