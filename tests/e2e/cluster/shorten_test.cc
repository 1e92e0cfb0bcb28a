// --shorten on workers.

#include <csignal>

#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

using ShortenOnWorkers = LabTest;

TEST_F(ShortenOnWorkers, UnequalWorkersShareAnAnswerAndOneMayBeLost) {
  ASSERT_THAT(Shell("ice generate a b --size 64x64 --bits 1500 --moves 4000 --seed 1"),
              Answers(""));
  RunningDaemon& lost = lab_.StartWorker();
  lab_.StartWorker({"--threads", "2"});
  Process ice = StartIce("a b --shorten 1h --stats --progress --require-cluster" + OnAllWorkers());
  ASSERT_TRUE(lost.WaitForLine("shortened"));
  lost.Signal(SIGKILL);
  ASSERT_TRUE(ice.WaitForLine("warning: lost worker"));
  ice.Signal(SIGINT);
  const Finished run = ice.Wait();
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.err, HasSubstr("shortened from"));
  lab_.home().Write("moves", run.out);
  EXPECT_THAT(Ice("verify a b moves"), Answers(HasSubstr("OK")));
}

TEST_F(ShortenOnWorkers, StopWhenTheSearchHasProvedTheFewestMoves) {
  lab_.StartWorker();
  ASSERT_THAT(Shell("ice generate a b --size 6x6 --bits 8 --hardest --seed 4"), Answers(""));
  EXPECT_THAT(Shell("ice a b --shorten 1h --require-cluster" + OnWorkers() + " | ice verify a b"),
              Answers("OK: solved in 20 moves\n"));
}

}  // namespace
}  // namespace ice
