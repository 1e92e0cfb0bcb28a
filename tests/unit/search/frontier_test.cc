#include "common/search/store/frontier.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>
#include <vector>

namespace ice {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Key PopWords(Frontier& frontier, size_t words, Stamp stamp) {
  Key room(words);
  room.resize(frontier.Pop(room, stamp).value().size());
  return room;
}

TEST(FrontierTest, GivesTheLowestEstimateFirstAndThenTheOldest) {
  const SpaceBudget space(MemoryBudget::Unlimited());
  Frontier frontier(1, space);
  ASSERT_TRUE(frontier.Push(Key{10, 11, 12, 13}, std::vector<Estimate>{7, 2, 7, 2}, 0).ok());
  EXPECT_THAT(PopWords(frontier, 3, 1), ElementsAre(11, 13, 10));
  ASSERT_TRUE(frontier.Push(Key{14}, std::vector<Estimate>{0}, 1).ok());
  EXPECT_THAT(PopWords(frontier, 3, 2), ElementsAre(14, 12));
}

TEST(FrontierTest, HoldsBackWhatArrivesWithTheRoundsOwnStamp) {
  const SpaceBudget space(MemoryBudget::Unlimited());
  Frontier frontier(1, space);
  ASSERT_TRUE(frontier.Push(Key{1}, {}, 4).ok());
  ASSERT_TRUE(frontier.Push(Key{2}, {}, 5).ok());
  EXPECT_EQ(frontier.CountReady(5), 1);
  EXPECT_THAT(PopWords(frontier, 9, 5), ElementsAre(1));
  EXPECT_THAT(PopWords(frontier, 9, 5), IsEmpty());
  EXPECT_EQ(frontier.size(), 1);
  EXPECT_THAT(PopWords(frontier, 9, 6), ElementsAre(2));
}

TEST(FrontierTest, DrainsIntoAnEqualOne) {
  const SpaceBudget space(MemoryBudget::Unlimited());
  Frontier from(1, space);
  ASSERT_TRUE(from.Push(Key{1, 2}, {}, 4).ok());
  ASSERT_TRUE(from.Push(Key{9, 3}, {}, 5).ok());
  Frontier to(1, space);
  ASSERT_TRUE(to.Push(Key{7}, {}, 5).ok());
  const auto push = [&](KeyList keys, Stamps stamps) { return to.Push(keys, {}, stamps.all); };
  ASSERT_TRUE(from.Drain(push).ok());
  EXPECT_EQ(from.size(), 0);
  EXPECT_THAT(to.LeastHeld(), ElementsAre(3));
  EXPECT_THAT(PopWords(to, 9, 5), ElementsAre(1, 2));
  EXPECT_THAT(PopWords(to, 9, 6), ElementsAre(7, 9, 3));
}

TEST(FrontierTest, KeepsWideKeysWholeAcrossBlocksAndGivesTheirMemoryBack) {
  MemoryBudget budget;
  const SpaceBudget space(budget);
  Frontier frontier(3, space);
  Key keys(300'000);
  std::iota(keys.begin(), keys.end(), 0);
  ASSERT_TRUE(frontier.Push(keys, {}, 0).ok());
  const size_t full = budget.used();
  EXPECT_LT(full, keys.size() * sizeof(uint64_t) * 3 / 2);
  EXPECT_EQ(PopWords(frontier, keys.size(), 1), keys);
  EXPECT_LT(budget.used(), full / 3);
}

TEST(FrontierTest, SaysWhenMemoryRunsOut) {
  MemoryBudget budget(4096);
  const SpaceBudget space(budget);
  Frontier frontier(1, space);
  EXPECT_FALSE(frontier.Push(Key(1000), {}, 0).ok());
}

}  // namespace
}  // namespace ice
