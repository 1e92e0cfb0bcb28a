#include "common/solver/standings.h"

#include "gtest/gtest.h"

namespace ice {
namespace {

TEST(Standings, FavoursThePlannerWithFewerFlaws) {
  Standings standings;
  Standings::Entry& ahead = standings.Join();
  Standings::Entry& behind = standings.Join();
  ahead.Record(100, 1000);
  behind.Record(300, 1000);
  EXPECT_EQ(standings.HandicapOf(ahead), 1);
  EXPECT_GT(standings.HandicapOf(behind), 4);

  Standings::Withdraw(ahead);
  EXPECT_EQ(standings.HandicapOf(behind), 1);
}

TEST(Standings, TakesTheLeadFromAPlannerThatIsStuck) {
  Standings standings;
  Standings::Entry& stuck = standings.Join();
  Standings::Entry& slow = standings.Join();
  stuck.Record(2, 10'000);
  stuck.Record(2, 1'000'000);
  slow.Record(100, 100'000);
  EXPECT_EQ(standings.HandicapOf(slow), 1);
  EXPECT_GT(standings.HandicapOf(stuck), 4);
}

}  // namespace
}  // namespace ice
