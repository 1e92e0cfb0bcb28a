#include "common/base/waiting.h"

#include <thread>

#include "gtest/gtest.h"

namespace ice {
namespace {

TEST(ChildStop, ObeysEitherParentAndStopsNeither) {
  for (const bool first : {true, false}) {
    const Flag one;
    const Flag other;
    const ChildStop child(one.token(), other.token());
    EXPECT_FALSE(child.token().stop_requested());
    (first ? one : other).Raise();
    EXPECT_TRUE(child.token().stop_requested());
    EXPECT_NE(one.raised(), other.raised());
  }
}

TEST(Flag, WakesASleeperWithWhatWasWrittenBefore) {
  const Flag written;
  int value = 0;
  const std::jthread writer([&value, copy = written] {
    value = 7;
    copy.Raise();
  });
  SleepUntil(written.token());
  EXPECT_EQ(value, 7);
  EXPECT_FALSE(SleepFor(absl::Hours(1), written.token()));
}

}  // namespace
}  // namespace ice
