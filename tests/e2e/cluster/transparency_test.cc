// `ice` is typed the same with a cluster as without, and answers the same.

#include <csignal>

#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

using Transparency = LabTest;

TEST_F(Transparency, AnEasyPuzzleIgnoresEvenAFrozenWorker) {
  lab_.StartWorker().Signal(SIGSTOP);
  EXPECT_THAT(Ice("start end --peer-timeout 600" + OnWorkers()), Answers("3 0 W\n1 2 N\n"));
}

TEST_F(Transparency, WorkersNamedOnceFinishWhatThisMachineHasNoMemoryFor) {
  const std::string first = lab_.StartWorker().address();
  const std::string second = lab_.StartWorker().address();
  const std::string by_name = "localhost" + first.substr(first.find(':'));
  lab_.home().Write(".config/ice/workers", by_name + "\n" + first + "\n" + second);
  EXPECT_THAT(Ice("explore million --memory-limit 1M --local"), FailsWith(3, "memory"));
  const Finished run = Ice("explore million --memory-limit 1M --stats --peer-timeout 60");
  EXPECT_EQ(run.out, MillionCount());
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("worker " + by_name), Not(HasSubstr("worker " + first)),
                    HasSubstr("worker " + second), HasSubstr("bytes on the wire per position")));
}

TEST_F(Transparency, TheWorkersAnswersAreVerdictsLikeAnyOther) {
  lab_.StartWorker();
  const std::string required = OnWorkers() + " --require-cluster";
  EXPECT_THAT(Shell("ice vast vast_end" + required + " | ice verify vast vast_end"),
              Answers(HasSubstr("OK")));
  EXPECT_THAT(Ice("start end --shortest" + required), Answers("3 0 W\n1 2 N\n"));
  const Finished impossible = Ice("end start --explain" + required);
  EXPECT_EQ(impossible.out, "IMPOSSIBLE\n");
  EXPECT_EQ(impossible.err, Ice("end start --explain --local").err);
  EXPECT_THAT(Ice("explore vast --time-limit 0.2" + required), FailsWith(3, "time limit"));
}

TEST_F(Transparency, DeadAndFrozenWorkersCostOneWarning) {
  const ClosedPort dead;
  lab_.StartWorker().Signal(SIGSTOP);
  lab_.StartWorker();
  EXPECT_THAT(Ice("explore million --memory-limit 1M" + OnWorkers() + "," + dead.address()),
              AnswersWithOneWarning(MillionCount(), "(no answer), " + dead.address()));
}

TEST_F(Transparency, RequireClusterRefusesToFallBack) {
  const ClosedPort dead;
  const std::string required = "start end --insecure --require-cluster";
  EXPECT_THAT(Ice(required), FailsWith(4, "no workers are named"));
  EXPECT_THAT(Ice(required + " --workers " + dead.address()), FailsWith(4, "connection refused"));
  EXPECT_THAT(Ice(required + " --coordinator " + dead.address()), FailsWith(4, "refused"));
}

TEST_F(Transparency, WithoutIceRemoteIceSaysSo) {
  const ClosedPort dead;
  EXPECT_THAT(Shell("cp \"$(command -v ice)\" . && PATH=. ./ice explore million --memory-limit 1M "
                    "--workers " +
                    dead.address()),
              FailsWith(3, "warning: cannot start ice-remote"));
}

TEST_F(Transparency, BadSettingsAreErrorsEvenForAnEasyPuzzle) {
  EXPECT_THAT(Ice("start end --workers localhost:x"), FailsWith(2, "--workers"));
  EXPECT_THAT(Ice("start end --workers localhost --coordinator localhost"), FailsWith(2, "both"));
  EXPECT_THAT(Ice("start end --local --require-cluster"), FailsWith(2, "exclude"));
  EXPECT_THAT(Shell("ICE_WORKERS=localhost:x ice start end"), FailsWith(2, "ICE_WORKERS"));
}

TEST_F(Transparency, StatusShowsEachWorkerOrWhyItIsUnusable) {
  const ClosedPort dead;
  const std::string worker = lab_.StartWorker({"--threads", "3", "--memory-limit", "1G"}).address();
  EXPECT_THAT(Ice("status --workers " + worker + "," + dead.address()),
              Answers(AllOf(ContainsRegex(worker + " +" ICE_VERSION " +3 +0 +0 B of 1.0 GiB"),
                            ContainsRegex(dead.address() + " +unusable: connection refused"))));
  EXPECT_EQ(Ice("status --workers " + dead.address()).status, 4);
}

}  // namespace
}  // namespace ice
