#include "common/plan/draft/regions.h"

#include <deque>
#include <set>

#include "common/plan/draft/for_each_cell.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

constexpr int kSideOfATile = 4;

int Uncharged(Spot /*spot*/) { return 0; }

bool AreATileApart(Rectangle a, Rectangle b) {
  bool apart = true;
  ForEachCell({a.x - kSideOfATile, a.y - kSideOfATile, a.width + 2 * kSideOfATile,
               a.height + 2 * kSideOfATile},
              [&](Cell cell) { apart = apart && !b.Contains(cell); });
  return apart;
}

TEST(Regions, KeepsRegionsApartAndGetsToEveryFlaw) {
  Random random(1);
  QuickRandom quick_random(1);
  const Board flawed = RandomBoard(61, 43, 200, random);
  const SpotLayout layout(flawed);
  Regions regions(flawed, kSideOfATile, Uncharged);
  flawed.ForEachBit([&](Cell cell) { regions.AddFlaw(layout.SpotOf(cell)); });

  std::set<Spot> seen;
  std::vector<Regions::Region> out;
  for (int step = 0; step < 300; ++step) {
    std::optional<Regions::Region> region = regions.Take(random.Between(1, 30), quick_random);
    if (region) {
      for (const Regions::Region& other : out)
        ASSERT_TRUE(AreATileApart(region->cells, other.cells));
      for (const Spot spot : region->suspects)
        ASSERT_TRUE(region->cells.Contains(layout.CellOf(spot)));
      seen.insert(region->suspects.begin(), region->suspects.end());
      out.push_back(*region);
    }
    if (!region || out.size() > 3) {
      regions.GiveBack(out.front());
      out.erase(out.begin());
    }
    ASSERT_EQ(regions.flaws(), 200);
  }
  EXPECT_EQ(seen.size(), 200U);
}

TEST(Regions, NeverPassesOverTheTileBetweenTwoBusyRegions) {
  QuickRandom random(1);
  const Board board(7 * kSideOfATile, 1);
  Regions regions(board, kSideOfATile, Uncharged);
  for (const int tile : {0, 6, 3, 3}) {
    regions.AddFlaw(SpotLayout(board).SpotOf({tile * kSideOfATile, 0}));
  }
  std::deque<Regions::Region> out;
  bool served = false;
  for (int step = 0; step < 8; ++step) {
    while (std::optional<Regions::Region> region = regions.Take(1, random)) {
      served = served || region->cells.Contains({3 * kSideOfATile, 0});
      out.push_back(*region);
    }
    regions.GiveBack(out.front());
    out.pop_front();
  }
  EXPECT_TRUE(served);
}

TEST(Regions, GrowsARegionUntilItsFlawsHaveCounterparts) {
  QuickRandom random(1);
  const Board board(100 * kSideOfATile, 1);
  const SpotLayout layout(board);
  Regions regions(board, kSideOfATile,
                  [&](Spot spot) { return layout.CellOf(spot).x < 200 ? 1 : -1; });
  for (int x = 0; x < board.width(); x += kSideOfATile) regions.AddFlaw(layout.SpotOf({x, 0}));
  EXPECT_EQ(regions.Take(10, random)->flaws, 50 + 5);
}

TEST(Regions, GivesTheLastFlawsTheWholeBoard) {
  QuickRandom random(1);
  const Board board(61, 43);
  Regions regions(board, kSideOfATile, Uncharged);
  for (const Cell cell : {Cell{0, 0}, Cell{60, 42}})
    regions.AddFlaw(SpotLayout(board).SpotOf(cell));
  EXPECT_EQ(regions.Take(2, random)->suspects.size(), 2U);
  EXPECT_FALSE(regions.Take(2, random));
}

}  // namespace
}  // namespace ice
