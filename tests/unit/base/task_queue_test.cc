#include "common/base/task_queue.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "common/base/waiting.h"

namespace ice {
namespace {

using ::testing::ElementsAre;

using NumberQueue = TaskQueue<int, int>;
using TaskOutcome = absl::StatusOr<std::optional<int>>;

NumberQueue::Source NumbersBelow(int end) {
  return [end, next = 0]() mutable { return next < end ? std::optional(next++) : std::nullopt; };
}

// A task that every runner declined gives -1.
std::vector<int> CollectResults(NumberQueue& queue) {
  std::vector<int> results;
  while (const auto finished = queue.Next().value())
    results.push_back(finished->result.value_or(-1));
  return results;
}

TaskOutcome TimesTen(int task, const TaskCopy& /*copy*/) { return 10 * task; }

TaskOutcome NeverFinish(int /*task*/, const TaskCopy& copy) {
  SleepUntil(copy.stop);
  return absl::CancelledError("stopped");
}

TEST(TaskQueue, TheTaskOfAFailedRunnerGoesToOneThatIsAddedLater) {
  NumberQueue queue(NumbersBelow(4), {.lead = 2});
  ASSERT_TRUE(queue.AddRunner([](auto&&...) { return absl::UnavailableError("lost"); }).ok());
  EXPECT_EQ(queue.Next().status(), absl::UnavailableError("lost"));
  for (int i = 0; i < 3; ++i) ASSERT_TRUE(queue.AddRunner(TimesTen).ok());
  EXPECT_THAT(CollectResults(queue), ElementsAre(0, 10, 20, 30));
}

TEST(TaskQueue, AnIdleRunnerRacesOnlyOnceNoTaskIsWaiting) {
  NumberQueue queue(NumbersBelow(3), {.most_copies = 2});
  ASSERT_TRUE(queue.AddRunner(NeverFinish).ok());
  EXPECT_TRUE(absl::IsDeadlineExceeded(queue.Next(absl::Milliseconds(1)).status()));
  const auto count_calls = [calls = 0](int, const TaskCopy& copy) mutable -> TaskOutcome {
    return 10 * ++calls + copy.number;
  };
  ASSERT_TRUE(queue.AddRunner(count_calls).ok());
  EXPECT_THAT(CollectResults(queue), ElementsAre(31, 10, 20));
}

TEST(TaskQueue, ARacerMakesWayForATaskThatHasLostItsRunner) {
  const Flag racing;
  NumberQueue queue(NumbersBelow(1), {.most_copies = 2});
  const auto fail_once_raced = [&](auto&&...) -> TaskOutcome {
    SleepUntil(racing.token());
    return absl::UnavailableError("lost");
  };
  const auto win_only_as_first = [&](int task, const TaskCopy& copy) {
    racing.Raise();
    return copy.number == 0 ? TaskOutcome(7) : NeverFinish(task, copy);
  };
  ASSERT_TRUE(queue.AddRunner(fail_once_raced).ok());
  ASSERT_TRUE(queue.AddRunner(win_only_as_first).ok());
  EXPECT_THAT(CollectResults(queue), ElementsAre(7));
}

TEST(TaskQueue, ATaskHasNoResultOnlyWhenEveryRunnerDeclinesIt) {
  NumberQueue queue(NumbersBelow(3), {});
  for (const int most : {-1, 1}) {
    const auto up_to_most = [most](int task, const TaskCopy& /*copy*/) -> TaskOutcome {
      return task <= most ? std::optional(10 * task) : std::nullopt;
    };
    ASSERT_TRUE(queue.AddRunner(up_to_most).ok());
  }
  EXPECT_THAT(CollectResults(queue), ElementsAre(0, 10, -1));
}

}  // namespace
}  // namespace ice
