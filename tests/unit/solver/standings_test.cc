#include "common/solver/standings.h"

#include "gtest/gtest.h"

namespace ice {
namespace {

class TwoPlanners : public testing::Test {
 protected:
  Standings standings_{500, 2500};
  Standings::Entry& ahead_ = standings_.Join();
  Standings::Entry& behind_ = standings_.Join();
};

TEST_F(TwoPlanners, KeepTheirWeightsWhileBothMakeProgress) {
  for (int step = 1; step < 10; step *= 2) {
    ahead_.Record(40 / step, step * 100'000);
    behind_.Record(400 / step, step * 100'000);
    EXPECT_EQ(standings_.HandicapOf(ahead_), 1);
    EXPECT_EQ(standings_.HandicapOf(behind_), 1);
  }
}

TEST_F(TwoPlanners, FavourTheOneWithFewerFlawsWhenBothAreStuck) {
  for (const Effort spent : {10'000, 1'000'000}) {
    ahead_.Record(100, spent);
    behind_.Record(300, spent);
  }
  EXPECT_EQ(standings_.HandicapOf(ahead_), 1);
  EXPECT_GT(standings_.HandicapOf(behind_), 4);
  ahead_.Withdraw();
  EXPECT_EQ(standings_.HandicapOf(behind_), 1);
}

TEST_F(TwoPlanners, TakeTheLeadFromOneThatIsStuck) {
  ahead_.Record(2, 10'000);
  ahead_.Record(2, 1'000'000);
  behind_.Record(100, 100'000);
  EXPECT_EQ(standings_.HandicapOf(behind_), 1);
  EXPECT_GT(standings_.HandicapOf(ahead_), 4);
}

}  // namespace
}  // namespace ice
