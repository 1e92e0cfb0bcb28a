#include "common/plan/shorten/shorten.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/board/rules.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

using ::testing::ElementsAre;
using enum Direction;

Puzzle SolvedBy(const Board& start, const Moves& moves) {
  Puzzle puzzle = {start, start};
  for (const Move move : moves) EXPECT_TRUE(MakeMove(puzzle.end, move)) << move;
  return puzzle;
}

Moves Shortened(const Board& start, const Moves& moves) {
  return Shorten(SolvedBy(start, moves), moves);
}

Moves RandomMoves(Board board, int tries, Random& random) {
  Moves moves;
  for (int i = 0; i < tries; ++i) {
    const Move move = {{random.Below(board.width()), random.Below(board.height())},
                       kDirections[random.Below(4)]};
    if (MakeMove(board, move)) moves.push_back(move);
  }
  return moves;
}

TEST(ShortenTest, RemovesAReturnToAnEarlierPosition) {
  EXPECT_THAT(Shortened(Draw({"##.#"}), {{{1, 0}, kEast}, {{2, 0}, kWest}}), ElementsAre());
}

TEST(ShortenTest, RemovesARoundTripAroundAnotherMove) {
  EXPECT_THAT(
      Shortened(Draw({"##.#", "#..#"}), {{{1, 0}, kEast}, {{0, 1}, kEast}, {{2, 0}, kWest}}),
      ElementsAre(Move{{0, 1}, kEast}));
}

TEST(ShortenTest, KeepsARoundTripThatServesAsABlocker) {
  const Moves moves = {{{1, 0}, kEast}, {{2, 2}, kNorth}, {{2, 0}, kWest}};
  EXPECT_EQ(Shortened(Draw({"##.#", "....", "..#."}), moves), moves);
}

TEST(ShortenTest, MergesSlidesOfOneBit) {
  EXPECT_THAT(Shortened(Draw({"#.#.#"}), {{{0, 0}, kEast}, {{2, 0}, kEast}, {{1, 0}, kEast}}),
              ElementsAre(Move{{2, 0}, kEast}, Move{{0, 0}, kEast}));
}

TEST(ShortenTest, ReplacesADetourByOneSlide) {
  EXPECT_THAT(Shortened(Draw({".#.#", "#...", ".##."}),
                        {{{1, 0}, kEast}, {{2, 0}, kSouth}, {{2, 1}, kWest}}),
              ElementsAre(Move{{1, 0}, kSouth}));
}

TEST(ShortenTest, LeavesAnIllegalListAlone) {
  const Moves moves = {{{3, 0}, kWest}, {{9, 9}, kWest}};
  EXPECT_EQ(Shorten(ExamplePuzzle(), moves), moves);
}

TEST(ShortenTest, LeavesAListAsItIsWhenTheMemoryIsShort) {
  Random random(1);
  const Board start = RandomBoard(9, 9, 30, random);
  const Moves moves = RandomMoves(start, 1000, random);
  MemoryBudget memory(1000);
  EXPECT_LT(Shorten(SolvedBy(start, moves), moves).size(), moves.size());
  EXPECT_EQ(Shorten(SolvedBy(start, moves), moves, {.memory = &memory}), moves);
}

TEST(ShortenTest, RandomWalksGetShorterAndStillReplay) {
  Random random(1);
  size_t before = 0;
  size_t after = 0;
  for (int i = 0; i < 1000; ++i) {
    const int width = random.Between(1, i % 10 == 0 ? 70 : 9);
    const int height = random.Between(1, 9);
    const Board start = RandomBoard(width, height, random.Between(0, width * height), random);
    const Moves moves = RandomMoves(start, 10 * width * height, random);
    const Puzzle puzzle = SolvedBy(start, moves);
    const Moves shorter = Shorten(puzzle, moves);
    ASSERT_EQ(Replay(puzzle, shorter), absl::OkStatus()) << puzzle << FormatMoves(moves);
    ASSERT_LE(shorter.size(), moves.size());
    before += moves.size();
    after += shorter.size();
  }
  EXPECT_LT(after, before * 3 / 4);
}

}  // namespace
}  // namespace ice
