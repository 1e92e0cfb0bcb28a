#include <gtest/gtest.h>

#include "common/plan/build/detail.h"
#include "common/plan/build/haul_finder.h"
#include "common/plan/build/hauler.h"
#include "common/plan/build/mason.h"
#include "common/plan/build/rim.h"
#include "common/plan/build/tiers.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"
#include "tests/unit/plan/build/pictures.h"

namespace ice::build {
namespace {

Front Backward(const Board& board) {
  return {Front::Way::kBackward, board, MemoryBudget::Unlimited()};
}

Progress Finish(auto& step) {
  Progress progress = Progress::kGoingOn;
  while (progress == Progress::kGoingOn) progress = step.Advance();
  return progress;
}

TEST(FrontTest, ABackwardShiftNeedsABlockerBehindAndAFreeWay) {
  Front front = Backward(Draw({"##..#."}));
  EXPECT_FALSE(front.TryShift({4, 0}, {5, 0}));
  EXPECT_FALSE(front.TryShift({1, 0}, {5, 0}));
  EXPECT_TRUE(front.TryShift({1, 0}, {2, 0}));
  EXPECT_EQ(front.board(), Draw({"#.#.#."}));
  front.Rewind(0);
  EXPECT_EQ(front.board(), Draw({"##..#."}));
}

TEST(HaulFinderTest, AHaulIsLegalAndChangesOnlyItsTwoEnds) {
  Random random(1);
  int hauls = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const Board board = RandomBoard(12, 9, random.Between(20, 90), random);
    Front front(random.Coin() ? Front::Way::kForward : Front::Way::kBackward, board,
                MemoryBudget::Unlimited());
    const Blueprint blueprint = Blueprint::Outside({8, 3, 2, 3}, board);
    HaulFinder finder(front, blueprint, trial);
    const Cell cell = {random.Below(6), random.Below(9)};
    Board expected = board;
    if (finder.Flip(cell, {.most_looks = 10'000}) == HaulFinder::Result::kHauled) {
      ++hauls;
      ASSERT_TRUE(blueprint.loose.Has(finder.far_end()));
      expected.Flip(cell);
      expected.Flip(finder.far_end());
    }
    ASSERT_EQ(front.board(), expected) << board;
    ASSERT_EQ(ReplayShifts(front, board), absl::OkStatus()) << board;
  }
  EXPECT_GT(hauls, 200);
}

TEST(TiersTest, RiseWithTheDistanceFromAWall) {
  const Board frame = Frame(16, 16);
  Random random(1);
  const Tiers tiers(Blueprint::Outside({1, 14, 14, 1}, frame), Board(16, 16), random);
  EXPECT_EQ(tiers.At({8, 1}), 0);
  EXPECT_EQ(tiers.At({8, 2}), 1);
  EXPECT_EQ(tiers.At({8, 4}), 3);
}

TEST(HaulerTest, WalksALoneBitAcrossOpenIce) {
  const Board frame = Frame(24, 24);
  const Board end = frame | CellsOf({1, 20, 22, 3}, frame) | CellsOf({12, 8, 1, 1}, frame);
  Front front = Backward(end);
  Hauler hauler(front, Blueprint::Outside({1, 17, 22, 6}, frame), 1);
  EXPECT_EQ(Finish(hauler), Progress::kDone);
  EXPECT_FALSE(front.Has({12, 8}));
  EXPECT_EQ(ReplayShifts(front, end), absl::OkStatus());
}

TEST(HaulerTest, IsStuckOnABitThatNothingCanFree) {
  const Puzzle puzzle = {Draw({"#....", "..#..", "....#"}), Draw({"#....", ".#...", "....#"})};
  Front front = Backward(puzzle.end);
  Hauler hauler(front, Blueprint::Outside({}, puzzle.start), 1);
  EXPECT_EQ(Finish(hauler), Progress::kStuck);
}

TEST(MasonTest, GrowsAStalkToItsGateAndThenTheWall) {
  const Board frame = Frame(20, 20);
  Board quarry = CellsOf({5, 9, 10, 8}, frame);
  const Board start = frame | quarry;
  Front front(Front::Way::kForward, start, MemoryBudget::Unlimited());
  const Wall wall = {{0, 5}, Direction::kEast, 20, Direction::kNorth};
  Mason mason(front, wall, quarry, 1);
  EXPECT_EQ(Finish(mason), Progress::kDone);
  EXPECT_TRUE(IsFull(front.board(), wall.cells()));
  EXPECT_EQ(ReplayShifts(front, start), absl::OkStatus());
}

TEST(RimTest, RefillsExactlyTheLinesThatSlidesAndLossesCanMake) {
  for (const Board& start : AllBoards(8, 1, 4)) {
    const NaiveSolver oracle(start);
    for (int bits = 1; bits <= 4; ++bits) {
      for (const Board& end : AllBoards(8, 1, bits)) {
        const bool possible = std::ranges::any_of(AllBoards(8, 1, 4), [&](const Board& full) {
          return (end - full).CountBits() == 0 && oracle.FewestMoves(full).has_value();
        });
        const std::optional<Blueprint> refilled = RefillRim(start, end, BoundsOf(start));
        ASSERT_EQ(refilled.has_value(), possible) << Puzzle{start, end};
        if (!possible || (end - start).CountBits() == 0) continue;
        Front front = Backward(refilled->bits);
        ASSERT_TRUE(SlideRim(start, front, BoundsOf(start), MemoryBudget::Unlimited()));
        ASSERT_EQ(front.board(), start);
        ASSERT_EQ(ReplayShifts(front, refilled->bits), absl::OkStatus());
      }
    }
  }
}

TEST(DetailTest, ItsSolutionMendsTheFlawOnTheBoard) {
  const Board frame = Frame(60, 60);
  const Board wanted = frame | CellsOf({30, 30, 3, 1}, frame);
  const Board position = frame | CellsOf({31, 30, 2, 1}, frame) | CellsOf({30, 31, 1, 1}, frame) |
                         CellsOf({30, 32, 1, 1}, frame);
  const Blueprint blueprint = Blueprint::Outside({30, 32, 1, 1}, wanted);
  Random random(1);
  const std::optional<Detail> detail = Detail::Cut(position, blueprint, random);
  ASSERT_TRUE(detail.has_value());
  const Cell local = {30 - detail->corner.x, 30 - detail->corner.y};
  ASSERT_TRUE(detail->puzzle.start.Has(local));
  Front front = Backward(position);
  detail->Undo({{local, Direction::kSouth}}, front);
  EXPECT_EQ(blueprint.FlawsOf(front.board()).CountBits(), 0);
}

}  // namespace
}  // namespace ice::build
