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

TEST(StopSignals, TakesEverySignalThatEndsABatchJob) {
  const auto usual = std::signal(SIGHUP, SIG_DFL);
  for (const int signal : {SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2}) {
    const StopSignals signals;
    std::raise(signal);
    SleepFor(absl::Minutes(1), signals.token());
    EXPECT_TRUE(signals.token().stop_requested());
  }
  std::signal(SIGHUP, usual);
}

TEST(StopSignals, LeavesAHangUpIgnoredUnderNohup) {
  const auto usual = std::signal(SIGHUP, SIG_IGN);
  {
    const StopSignals signals;
    EXPECT_EQ(std::signal(SIGHUP, SIG_IGN), SIG_IGN);
  }
  std::signal(SIGHUP, usual);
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
