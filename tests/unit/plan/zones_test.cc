#include "common/plan/draft/zones.h"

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

TEST(Zones, KeepsZonesApartAndGetsToEveryFlaw) {
  Random random(1);
  QuickRandom quick_random(1);
  const Board flawed = RandomBoard(61, 43, 200, random);
  const SpotLayout layout(flawed);
  Zones zones(flawed, kSideOfATile, Uncharged);
  flawed.ForEachBit([&](Cell cell) { zones.AddFlaw(layout.SpotOf(cell)); });

  std::set<Spot> seen;
  std::vector<Zones::Zone> out;
  for (int step = 0; step < 300; ++step) {
    std::optional<Zones::Zone> zone = zones.Take(random.Between(1, 30), quick_random);
    if (zone) {
      for (const Zones::Zone& other : out) ASSERT_TRUE(AreATileApart(zone->cells, other.cells));
      for (const Spot spot : zone->suspects) ASSERT_TRUE(zone->cells.Contains(layout.CellOf(spot)));
      seen.insert(zone->suspects.begin(), zone->suspects.end());
      out.push_back(*zone);
    }
    if (!zone || out.size() > 3) {
      zones.GiveBack(out.front());
      out.erase(out.begin());
    }
    ASSERT_EQ(zones.flaws(), 200);
  }
  EXPECT_EQ(seen.size(), 200U);
}

TEST(Zones, NeverPassesOverTheTileBetweenTwoBusyZones) {
  QuickRandom random(1);
  const Board board(7 * kSideOfATile, 1);
  Zones zones(board, kSideOfATile, Uncharged);
  for (const int tile : {0, 6, 3, 3}) {
    zones.AddFlaw(SpotLayout(board).SpotOf({tile * kSideOfATile, 0}));
  }
  std::deque<Zones::Zone> out;
  bool served = false;
  for (int step = 0; step < 8; ++step) {
    while (std::optional<Zones::Zone> zone = zones.Take(1, random)) {
      served = served || zone->cells.Contains({3 * kSideOfATile, 0});
      out.push_back(*zone);
    }
    zones.GiveBack(out.front());
    out.pop_front();
  }
  EXPECT_TRUE(served);
}

TEST(Zones, GrowsAZoneUntilItsFlawsHaveCounterparts) {
  QuickRandom random(1);
  const Board board(100 * kSideOfATile, 1);
  const SpotLayout layout(board);
  Zones zones(board, kSideOfATile, [&](Spot spot) { return layout.CellOf(spot).x < 200 ? 1 : -1; });
  for (int x = 0; x < board.width(); x += kSideOfATile) zones.AddFlaw(layout.SpotOf({x, 0}));
  EXPECT_EQ(zones.Take(10, random)->flaws, 50 + 5);
}

TEST(Zones, GivesTheLastFlawsTheWholeBoard) {
  QuickRandom random(1);
  const Board board(61, 43);
  Zones zones(board, kSideOfATile, Uncharged);
  for (const Cell cell : {Cell{0, 0}, Cell{60, 42}}) zones.AddFlaw(SpotLayout(board).SpotOf(cell));
  EXPECT_EQ(zones.Take(2, random)->suspects.size(), 2U);
  EXPECT_FALSE(zones.Take(2, random));
}

}  // namespace
}  // namespace ice
