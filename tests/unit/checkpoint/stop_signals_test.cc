#include "common/checkpoint/stop_signals.h"

#include <csignal>

#include "common/base/waiting.h"
#include "gtest/gtest.h"

namespace ice {
namespace {

TEST(StopSignals, TakesAQuickRepeatForTheSameRequest) {
  const StopSignals signals;
  std::raise(SIGTERM);
  std::raise(SIGTERM);
  SleepFor(absl::Minutes(1), signals.token());
  EXPECT_TRUE(signals.token().stop_requested());
}

TEST(StopSignalsDeathTest, LetsALaterSignalEndTheProcess) {
  const auto signal_twice = [] {
    const StopSignals signals;
    std::raise(SIGTERM);
    SleepFor(absl::Milliseconds(1100), {});
    std::raise(SIGTERM);
  };
  EXPECT_EXIT(signal_twice(), testing::KilledBySignal(SIGTERM), "");
}

}  // namespace
}  // namespace ice
