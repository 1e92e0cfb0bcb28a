#include "common/plan/build/printer.h"

#include <gtest/gtest.h>

#include <utility>

#include "common/plan/build/piler.h"
#include "tests/support/boards.h"
#include "tests/unit/plan/build/pictures.h"

namespace ice::build {
namespace {

Yard AnyYard(int width, int height, Random& random) {
  const Direction horizontal = random.Coin() ? Direction::kEast : Direction::kWest;
  const Direction vertical = random.Coin() ? Direction::kSouth : Direction::kNorth;
  const Cell corner = {horizontal == Direction::kEast ? 1 : width - 2,
                       vertical == Direction::kSouth ? 1 : height - 2};
  return random.Coin() ? Yard{corner, horizontal, vertical, width - 2, height - 2}
                       : Yard{corner, vertical, horizontal, height - 2, width - 2};
}

Board RowsOf(const Yard& yard, int first, int last, const Board& like) {
  Board cells(like.width(), like.height());
  for (int y = first; y < last; ++y) {
    for (int x = 0; x < yard.width; ++x) cells.Set(yard.At(x, y));
  }
  return cells;
}

TEST(PrinterTest, AnyTwoPicturesInAYardMeetInOnePileAndRowsBelowStay) {
  Random random(1);
  for (int trial = 0; trial < 400; ++trial) {
    const Board frame = Frame(random.Between(7, 16), random.Between(7, 16));
    Yard yard = AnyYard(frame.width(), frame.height(), random);
    if (random.Coin()) yard.rows = random.Between(5, yard.height);
    const Board below = RowsOf(yard, yard.rows, yard.height, frame);
    const Board still = frame | Paint(below, below.CountBits() / 4, Noise(random));

    const Board printed = RowsOf(yard, Yard::kFreeRows, yard.rows, frame);
    const int bits = random.Between(yard.height - yard.rows + 1, printed.CountBits());
    const Board start =
        still | Paint(RowsOf(yard, 0, yard.rows, frame), bits + Yard::kFirstPile, Noise(random));
    const Board end = Printer::Preparation(still, yard).bits | Paint(printed, bits, Noise(random));

    Front forward(Front::Way::kForward, start, MemoryBudget::Unlimited());
    Front backward(Front::Way::kBackward, end, MemoryBudget::Unlimited());
    for (Piler piler(forward, yard); piler.Advance() == Progress::kGoingOn;) {
    }
    for (Printer printer(backward, yard); printer.Advance() == Progress::kGoingOn;) {
    }
    ASSERT_EQ(forward.board(), backward.board()) << Puzzle{start, end};
    ASSERT_LE(backward.shifts(), 9 * static_cast<size_t>(frame.area()));
    ASSERT_EQ(ReplayShifts(forward, start), absl::OkStatus()) << start;
    ASSERT_EQ(ReplayShifts(backward, end), absl::OkStatus()) << end;
  }
}

TEST(YardTest, HasItsCeilingOnTheSideOfTheDifferencesAndStopsBelowThem) {
  const Board frame = Frame(20, 40);
  const Puzzle puzzle = {frame | CellsOf({3, 30, 8, 5}, frame),
                         frame | CellsOf({9, 30, 8, 5}, frame)};
  const std::optional<Yard> yard = LayOutYard({1, 1, 18, 38}, puzzle.start, puzzle.end);
  ASSERT_TRUE(yard.has_value());
  EXPECT_EQ(yard->down, Direction::kNorth);
  EXPECT_EQ(yard->rows, 9);
}

TEST(YardTest, NeedsRoomForTheFreeRows) {
  const Board full = Inside(12, 12, 0);
  const Puzzle puzzle = {full - CellsOf({1, 1, 4, 4}, full), full - CellsOf({7, 7, 4, 4}, full)};
  EXPECT_FALSE(LayOutYard({1, 1, 10, 10}, puzzle.start, puzzle.end).has_value());
}

}  // namespace
}  // namespace ice::build
