#include "worker/cores.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

#include "common/cluster/net/admission.h"

namespace ice {
namespace {

void AwaitQueue(const Cores& cores) {
  while (!cores.Wanted()) std::this_thread::yield();
}

TEST(Cores, TurnsOfAllSizesFinishAndNeverExceedTheCount) {
  Cores cores(3);
  std::atomic<int> busy = 0;
  std::atomic<int> turns = 0;
  std::vector<std::jthread> jobs;
  for (const int size : {1, 1, 1, 2, 3, 3}) {
    jobs.emplace_back([&, size] {
      for (int i = 0; i < 50; ++i) {
        cores.RunTurn(size, {}, [&] {
          EXPECT_LE(busy += size, 3);
          ++turns;
          busy -= size;
        });
      }
    });
  }
  jobs.clear();
  EXPECT_EQ(turns, 300);
}

TEST(Cores, AWaitingTurnGoesBeforeTheHoldersNext) {
  Cores cores(2);
  bool waiter_ran = false;
  std::jthread waiter;
  cores.RunTurn(1, {}, [&] {
    waiter = std::jthread([&] { cores.RunTurn(2, {}, [&] { waiter_ran = true; }); });
    AwaitQueue(cores);
  });
  cores.RunTurn(1, {}, [&] { EXPECT_TRUE(waiter_ran); });
}

TEST(Cores, AStopRequestEndsTheWaitWithoutTheTurn) {
  Cores cores(1);
  cores.RunTurn(1, {}, [&] {
    const std::jthread waiter([&](const std::stop_token& stop) {
      EXPECT_FALSE(cores.RunTurn(1, stop, [] { ADD_FAILURE(); }));
    });
    AwaitQueue(cores);
  });
  EXPECT_FALSE(cores.Wanted());
}

TEST(Admission, RefusesWhenFullUntilATicketIsGivenBack) {
  Admission admission(1, "jobs");
  absl::StatusOr<Admission::Ticket> first = admission.Enter();
  EXPECT_TRUE(absl::IsUnavailable(admission.Enter().status()));
  first->reset();
  EXPECT_TRUE(admission.Enter().ok());
}

}  // namespace
}  // namespace ice
