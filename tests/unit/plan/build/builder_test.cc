#include "common/plan/build/builder.h"

#include <gtest/gtest.h>

#include "common/board/random_puzzle.h"
#include "common/plan/build/crowds.h"
#include "tests/support/boards.h"
#include "tests/unit/plan/build/pictures.h"

namespace ice::build {
namespace {

// Declines every stage. Nothing if the effort runs out first.
std::optional<Moves> Build(const Puzzle& puzzle, Effort effort = 3'000'000) {
  Builder builder(puzzle, /*seed=*/1, MemoryBudget::Unlimited());
  while (builder.effort() < effort) {
    std::optional<Moves> moves = builder.Advance(1000).value();
    if (moves) return moves;
    if (builder.stage() != nullptr) builder.EndStage(std::nullopt, 0);
  }
  return std::nullopt;
}

void ExpectBuilt(const Puzzle& puzzle) {
  const std::optional<Moves> moves = Build(puzzle);
  ASSERT_TRUE(moves.has_value()) << puzzle;
  EXPECT_EQ(Replay(puzzle, *moves), absl::OkStatus()) << puzzle;
}

Puzzle Within(const Board& wall, const Board& cells, int percent, const Shade& from,
              const Shade& to) {
  const int64_t bits = cells.CountBits() * percent / 100;
  return {wall | Paint(cells, bits, from), wall | Paint(cells, bits, to)};
}

TEST(BuilderTest, TurnsPicturesInAFrameIntoOthersLightOrDark) {
  Random random(1);
  for (const int percent : {10, 35, 80}) {
    ExpectBuilt(Within(Frame(40, 40), Inside(40, 40, 1), percent, Left, Disc));
    ExpectBuilt(Within(Frame(90, 12), Inside(90, 12, 1), percent, Disc, Noise(random)));
  }
}

TEST(BuilderTest, MovesTheHolesOfANearlyFullFrame) {
  Random random(1);
  const Shade outside = [](double x, double y) { return -Disc(x, y); };
  ExpectBuilt(Within(Frame(40, 40), Inside(40, 40, 1), 97, outside, Noise(random)));
}

TEST(BuilderTest, CutsThePrintersRowsFromSolidBitsAtTheFirstTry) {
  const Shade outside = [](double x, double y) { return -Disc(x, y); };
  const Puzzle puzzle = Within(Frame(64, 64), Inside(64, 64, 1), 75, Disc, outside);
  EXPECT_TRUE(Build(puzzle, 100'000).has_value());
}

TEST(BuilderTest, MovesAFewBitsInABigFrame) {
  Random random(1);
  for (int trial = 0; trial < 10; ++trial) {
    const Board cells = Inside(100, 70, 1);
    const auto stars = [&] { return Frame(100, 70) | Paint(cells, 120, Noise(random)); };
    const Puzzle puzzle = {stars(), stars()};
    const std::optional<Moves> moves = Build(puzzle, 60'000);
    ASSERT_TRUE(moves.has_value()) << puzzle;
    EXPECT_EQ(Replay(puzzle, *moves), absl::OkStatus()) << puzzle;
  }
}

TEST(BuilderTest, WorksInAFrameWithGaps) {
  Random random(1);
  const Board gappy = Paint(Frame(48, 48), 130, Noise(random));
  ExpectBuilt(Within(gappy, Inside(48, 48, 1), 30, Ring, Box));
}

TEST(BuilderTest, WorksWithinACurvedWall) {
  const Board arena = Paint(Inside(48, 48, 1), 1500, Disc);
  ExpectBuilt(Within(NeighboursOf(arena) - arena, arena, 25, Ring, Box));
}

TEST(BuilderTest, GathersAScatterIntoAPictureWithoutAFrame) {
  Random random(1);
  ExpectBuilt(Within(Board(48, 48), Inside(48, 48, 0), 25, Noise(random), Disc));
}

TEST(BuilderTest, GathersTheCloudThatAPictureMeltsInto) {
  Random random(1);
  const Board end = Paint(Inside(56, 56, 0), 800, Ring);
  Board start = end;
  WalkBackward(start, 8000, random);
  ExpectBuilt({start, end});
}

TEST(BuilderTest, LeavesAloneWhatIsInPlace) {
  const Board frame = Frame(40, 200);
  const Board rest = frame | CellsOf({5, 60, 30, 130}, frame);
  const Puzzle puzzle = {rest | CellsOf({4, 6, 10, 10}, frame),
                         rest | CellsOf({24, 8, 10, 10}, frame)};
  const std::optional<Moves> moves = Build(puzzle);
  ASSERT_TRUE(moves.has_value());
  EXPECT_EQ(Replay(puzzle, *moves), absl::OkStatus());
  EXPECT_LT(moves->size(), 5000U);
}

TEST(BuilderTest, EveryAnswerReplaysWhateverTheBoards) {
  Random random(1);
  int answers = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const int width = random.Between(1, 16);
    const int height = random.Between(1, 16);
    const Board wall = random.Coin() ? Frame(width, height) : Board(width, height);
    const Board cells = Inside(width, height, 0) - wall;
    Puzzle puzzle = Within(wall, cells, random.Between(10, 90), Noise(random), Noise(random));
    if (random.Coin()) puzzle.end = Wander(puzzle.start, 50, random);
    if (puzzle.start == puzzle.end) continue;
    if (const std::optional<Moves> moves = Build(puzzle, 3000)) {
      ++answers;
      ASSERT_EQ(Replay(puzzle, *moves), absl::OkStatus()) << puzzle;
    }
  }
  EXPECT_GT(answers, 30);
}

TEST(BuilderTest, GivesUpWhenItsMovesDoNotFitTheMemory) {
  const Puzzle puzzle = Within(Frame(64, 64), Inside(64, 64, 1), 30, Left, Disc);
  MemoryBudget memory(100 << 10);
  Builder builder(puzzle, /*seed=*/1, memory);
  EXPECT_TRUE(absl::IsResourceExhausted(builder.Advance(1'000'000).status()));
}

TEST(CrowdsTest, TellsAPictureFromAScatterAndAWalk) {
  const Puzzle walk = WalkedPuzzle(64, 64, 1000, 2000);
  EXPECT_FALSE(IsPicture(walk.start));
  EXPECT_FALSE(IsPicture(walk.end));
  EXPECT_TRUE(IsPicture(Paint(Inside(64, 64, 0), 1000, Ring)));
}

}  // namespace
}  // namespace ice::build
