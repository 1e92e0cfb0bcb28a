// Processes that die or freeze in the middle of a search.

#include <array>
#include <csignal>

#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

constexpr const char* kHosting = "hosting part";
constexpr const char* kIdle = " 0  0 B of";

// A fast machine may finish before the signal lands, and then there is nothing to warn about.
MATCHER_P(AnswersDespite, output, "") {
  return ::testing::Value(arg, Answers(output)) ||
         ::testing::Value(arg, AnswersWithOneWarning(output, ""));
}

class WorkerSignalled : public LabTest, public ::testing::WithParamInterface<int> {};

INSTANTIATE_TEST_SUITE_P(Faults, WorkerSignalled, ::testing::Values(SIGKILL, SIGSTOP, SIGTERM));

TEST_P(WorkerSignalled, ChangesNoCount) {
  const std::array workers = {&lab_.StartWorker(), &lab_.StartWorker(), &lab_.StartWorker()};
  Process ice = StartIce("explore million --require-cluster --peer-timeout 2" + OnWorkers());

  // So short a timeout may leave a slow worker out, so the victim is one that has a seat.
  size_t victim = 0;
  while (!workers[victim]->WaitForLine(kHosting, absl::Milliseconds(1)) && ice.Running()) {
    victim = (victim + 1) % workers.size();
  }
  workers[victim]->Signal(GetParam());
  EXPECT_THAT(ice.Wait(), AnswersDespite(MillionCount()));
}

using Faults = LabTest;

TEST_F(Faults, WithItsLastWorkerLostIceGoesOnAloneToItsOwnLimit) {
  RunningDaemon& worker = lab_.StartWorker();
  Process ice = StartIce("explore vast --threads 1 --memory-limit 32M" + OnWorkers());
  ASSERT_TRUE(worker.WaitForLine(kHosting));
  worker.Signal(SIGKILL);
  const Finished run = ice.Wait();
  EXPECT_THAT(run, FailsWith(3, "warning: lost worker"));
  EXPECT_THAT(run, FailsWith(3, "memory"));
}

TEST_F(Faults, LosingTheLastWorkerIsAnErrorUnderRequireCluster) {
  RunningDaemon& worker = lab_.StartWorker();
  Process ice = StartIce("explore vast --require-cluster" + OnWorkers());
  ASSERT_TRUE(worker.WaitForLine(kHosting));
  worker.Signal(SIGKILL);
  EXPECT_THAT(ice.Wait(), FailsWith(4, "no usable worker"));
}

TEST_F(Faults, ALostCoordinatorChangesNoCountAndFreesItsWorkers) {
  RunningDaemon& worker = lab_.StartWorker();
  RunningDaemon& coordinator = lab_.StartCoordinator({"--workers", worker.address()});
  Process ice = StartIce("explore million --threads 1 --coordinator " + coordinator.address());
  while (ice.Running() && !worker.WaitForLine(kHosting, absl::Milliseconds(1))) {
  }
  coordinator.Signal(SIGKILL);
  EXPECT_THAT(ice.Wait(), AnswersDespite(Ice("explore million --local").out));
  EXPECT_TRUE(StatusComesToShow(OnWorkers(), kIdle));
}

TEST_F(Faults, AClientThatEndsFreesTheWorkers) {
  lab_.StartWorker();
  for (const int signal : {SIGINT, SIGKILL}) {
    Process ice = StartIce("vast vast_end --shortest --require-cluster" + OnWorkers());
    ASSERT_TRUE(StatusComesToShow(OnWorkers(), "[KM]iB of"));
    ice.Signal(signal);
    EXPECT_TRUE(StatusComesToShow(OnWorkers(), kIdle));
  }
}

TEST_F(Faults, AFrozenCoordinatorsLeaseRunsOut) {
  RunningDaemon& worker = lab_.StartWorker({"--peer-timeout", "1"});
  RunningDaemon& coordinator = lab_.StartCoordinator({"--workers", worker.address()});
  Process ice = StartIce("explore vast --require-cluster --peer-timeout 2 --coordinator " +
                         coordinator.address());
  ASSERT_TRUE(worker.WaitForLine(kHosting));
  coordinator.Signal(SIGSTOP);
  EXPECT_THAT(ice.Wait(), FailsWith(4, "fell silent"));
  EXPECT_TRUE(StatusComesToShow(OnWorkers(), kIdle));
}

}  // namespace
}  // namespace ice
