#include "common/proof/find/window_choice.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "common/proof/find/regions.h"
#include "common/proof/find/table_shelf.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::UnorderedElementsAre;

TEST(WindowChoiceTest, WindowsGrowOverCellsThatCannotChange) {
  EXPECT_THAT(ChooseWindows(Draw({"#.#", "..#"}), std::vector(6, 1), 2),
              UnorderedElementsAre(Rectangle{0, 0, 3, 1}, Rectangle{0, 0, 2, 2},
                                   Rectangle{1, 0, 2, 2}, Rectangle{0, 1, 3, 1}));
}

TEST(WindowChoiceTest, TheMostPromisingComesLastAndTheHopelessNotAtAll) {
  EXPECT_THAT(ChooseWindows(Draw({"####"}), std::vector{5, 1, 0, 0}, 2),
              ElementsAre(Rectangle{1, 0, 2, 1}, Rectangle{0, 0, 2, 1}));
}

TEST(RegionsTest, OnlyDifferencesNearTheEdgeOfTheHullGetARegion) {
  Random random(9);
  const Board full = RandomBoard(30, 30, 900, random);
  Puzzle puzzle = {full, full};
  for (const Cell cell : {Cell{0, 0}, {15, 15}, {29, 28}, {29, 29}}) puzzle.end.Clear(cell);
  EXPECT_THAT(ChooseRegions(puzzle, full, 6),
              ElementsAre(Rectangle{24, 24, 6, 6}, Rectangle{0, 0, 6, 6}));
}

TEST(TableShelfTest, KeepsTheStrictestOfTablesThatOverlap) {
  const auto row = [](int y) { return std::vector<Cell>{{0, y}, {1, y}, {2, y}, {3, y}, {4, y}}; };
  TableShelf shelf;
  for (const uint64_t viable : {0xFF, 0xF, 0xFFF}) shelf.Offer(row(0), std::vector{viable});
  shelf.Offer(row(1), std::vector<uint64_t>{0x3});
  shelf.Offer(row(2), std::vector<uint64_t>{0xFFFFFFFF});  // Rules nothing out.
  EXPECT_THAT(shelf.Tables(), ElementsAre(Field(&WindowTable::viable, ElementsAre(0x3)),
                                          Field(&WindowTable::viable, ElementsAre(0xF))));
}

}  // namespace
}  // namespace ice
