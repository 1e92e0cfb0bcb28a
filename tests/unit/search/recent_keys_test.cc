#include "common/search/store/recent_keys.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

namespace ice {
namespace {

using ::testing::ElementsAre;

Key Unsent(RecentKeys& recent, Key keys) {
  keys.resize(recent.DropRepeats(keys).size());
  return keys;
}

TEST(RecentKeysTest, DropsOnlyKeysThatWentThroughBefore) {
  RecentKeys recent(2, MemoryBudget::Unlimited());
  EXPECT_THAT(Unsent(recent, {0, 0, 1, 2, 0, 0}), ElementsAre(0, 0, 1, 2));
  EXPECT_THAT(Unsent(recent, {1, 2, 1, 3}), ElementsAre(1, 3));
}

TEST(RecentKeysTest, RestsAfterALongRunWithoutRepeats) {
  RecentKeys recent(1, MemoryBudget::Unlimited());
  Key distinct(300'000);
  std::iota(distinct.begin(), distinct.end(), 0);
  EXPECT_EQ(Unsent(recent, distinct), distinct);
  EXPECT_THAT(Unsent(recent, {7, 7}), ElementsAre(7, 7));
}

TEST(RecentKeysTest, LetsEverythingThroughWithoutMemory) {
  MemoryBudget budget(100);
  RecentKeys recent(1, budget);
  EXPECT_THAT(Unsent(recent, {7, 7}), ElementsAre(7, 7));
}

}  // namespace
}  // namespace ice
