#include "worker/neighbours.h"

#include <gtest/gtest.h>

namespace ice {
namespace {

TEST(NeighboursTest, JobsGetLessWhileOtherProgramsHoldTheMachinesMemory) {
  MemoryBudget budget(1200);
  MemoryClaim job(budget);
  ASSERT_TRUE(job.Grow(200));
  Neighbours neighbours(budget);
  for (const auto& [free, left] : {std::pair(1400, 1000), {600, 500}, {50, 0}, {900, 800}}) {
    neighbours.NoteFreeMemory(free);
    EXPECT_EQ(budget.Available(), left) << free;
  }
}

}  // namespace
}  // namespace ice
