#include "common/cluster/net/lease.h"

#include <atomic>

#include "common/base/waiting.h"
#include "gtest/gtest.h"

namespace ice {
namespace {

TEST(Lease, EndsOnlyTheOneWhoseConditionHolds) {
  ASSERT_TRUE(Lease::StartWatching().ok());
  std::atomic<bool> gone = false;
  const Lease kept([] { return false; });
  const Lease lost([&gone] { return gone.load(); });
  EXPECT_FALSE(lost.token().stop_requested());
  gone = true;
  EXPECT_FALSE(SleepFor(absl::Minutes(1), lost.token()));
  EXPECT_FALSE(kept.token().stop_requested());
}

}  // namespace
}  // namespace ice
