#include "common/base/limits.h"

#include "common/base/exit_status.h"
#include "gtest/gtest.h"

namespace ice {
namespace {

TEST(Limits, EndAJobAtItsDeadlineOrOnRequest) {
  const std::stop_source source;
  const Limits limits = {.stop = source.get_token()};
  EXPECT_TRUE(limits.Check().ok());
  source.request_stop();
  EXPECT_TRUE(absl::IsCancelled(limits.Check()));
  EXPECT_EQ(ExitStatusFor(Limits{.deadline = absl::UnixEpoch()}.Check()), ExitStatus::kGaveUp);
}

TEST(MemoryBudget, KeepsItsClaimsWhenTheLimitChanges) {
  MemoryBudget budget(100);
  MemoryClaim claim(budget);
  ASSERT_TRUE(claim.Grow(80));
  budget.SetLimit(50);
  EXPECT_EQ(budget.Available(), 0U);
  EXPECT_FALSE(claim.Grow(1));
  budget.SetLimit(200);
  EXPECT_EQ(budget.Available(), 120U);
}

TEST(MemoryBudget, RefusesAClaimPastItsLimitAndGetsBytesBack) {
  MemoryBudget budget(100);
  {
    MemoryClaim claim(budget);
    EXPECT_TRUE(claim.Grow(60));
    EXPECT_FALSE(claim.Grow(41));
    EXPECT_TRUE(claim.Resize(10));
    EXPECT_EQ(budget.Available(), 90U);
  }
  EXPECT_EQ(budget.used(), 0U);
}

TEST(MemoryBudget, IsBoundByItsParent) {
  MemoryBudget machine(100);
  MemoryBudget first_job(80, &machine);
  MemoryBudget second_job(80, &machine);
  MemoryClaim first(first_job);
  MemoryClaim second(second_job);
  EXPECT_TRUE(first.Grow(70));
  EXPECT_FALSE(second.Grow(31));
  EXPECT_EQ(second_job.used(), 0U);
  EXPECT_EQ(second_job.Available(), 30U);
}

}  // namespace
}  // namespace ice
