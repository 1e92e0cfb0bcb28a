#include "common/plan/anneal/timeline.h"

#include <map>

#include "common/base/random.h"
#include "gtest/gtest.h"

namespace ice {
namespace {

constexpr uint64_t TickSet(int tick) { return uint64_t{1} << tick; }

TEST(Timeline, IsFlawedAtTheEndWhenNothingExplainsADifference) {
  EXPECT_EQ(Timeline(true, true).flaws(), 0U);
  EXPECT_EQ(Timeline(false, false).flaws(), 0U);
  EXPECT_EQ(Timeline(true, false).flaws(), TickSet(kEndTick));
  EXPECT_EQ(Timeline(false, true).flaws(), TickSet(kEndTick));
}

TEST(Timeline, ShowsAMissingBlockerAsAShortageAndThenASurplus) {
  Timeline timeline(false, false);
  timeline.Toggle(20, kBlocker, Direction::kWest);
  EXPECT_EQ(timeline.flaws(), TickSet(20) | TickSet(kEndTick));
  EXPECT_TRUE(timeline.ClosedBy(20).wanted);
  EXPECT_TRUE(timeline.ClosedBy(kEndTick).left);
  timeline.Toggle(20, kBlocker, Direction::kWest);
  EXPECT_EQ(timeline.flaws(), 0U);
}

TEST(Timeline, AgreesWithAListOfEvents) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::map<int, Role> events = {{kStartTick, {false, random.Coin()}},
                                  {kEndTick, {random.Coin(), false}}};
    Timeline timeline(events[kStartTick].after, events[kEndTick].before);
    for (int i = random.Below(80); i > 0; --i) {
      const int tick = random.Between(kStartTick + 1, kEndTick - 1);
      const Role role = {random.Coin(), random.Coin()};
      const Direction direction = kDirections[random.Below(4)];
      if (!events.emplace(tick, role).second) continue;
      timeline.Toggle(tick, role, direction);
      ASSERT_EQ(timeline.RoleAt(tick), role);
      ASSERT_EQ(timeline.DirectionAt(tick), direction);
    }

    uint64_t flaws = 0;
    for (auto event = std::next(events.begin()); event != events.end(); ++event) {
      if (std::prev(event)->second.after != event->second.before) flaws |= TickSet(event->first);
    }
    ASSERT_EQ(timeline.flaws(), flaws);
    for (int tick = kStartTick + 1; tick < kEndTick; ++tick) {
      ASSERT_EQ(timeline.Around(tick).opens, std::prev(events.lower_bound(tick))->first);
      ASSERT_EQ(timeline.Around(tick).closes, events.upper_bound(tick)->first);
    }
  }
}

}  // namespace
}  // namespace ice
