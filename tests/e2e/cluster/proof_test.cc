// What workers refute comes with a certificate like any other.

#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

class ClusterProof : public LabTest {
 protected:
  ClusterProof() {
    lab_.home().Write("a", ".#...#\n...#.#\n...#..\n......\n....##\n..#.#.\n");
    lab_.home().Write("b", "......\n...#.#\n...##.\n...##.\n...#..\n..##..\n");
  }

  Finished Certify(const std::string& options) const {
    return Shell("rm -f why && ice a b --require-cluster --proof why" + options +
                 " && ice-check a b why");
  }

  static constexpr const char* kAccepted = "IMPOSSIBLE\nOK: the puzzle is impossible\n";
};

TEST_F(ClusterProof, AWorkersChainAndASharedSearchAreAccepted) {
  for (int i = 0; i < 3; ++i) lab_.StartWorker();
  EXPECT_THAT(Certify(OnAllWorkers() + " --engine prove"), Answers(kAccepted));
  EXPECT_THAT(Certify(OnAllWorkers() + " --engine search"), Answers(kAccepted));
  EXPECT_THAT(
      Shell("echo IMPOSSIBLE | ice verify a b --engine search --require-cluster" + OnAllWorkers()),
      Answers(HasSubstr("the checker has confirmed")));
}

TEST_F(ClusterProof, ACoordinatorPassesThePositionsOn) {
  lab_.StartWorker();
  RunningDaemon& worker = lab_.StartWorker({"--threads", "2"});
  const std::string coordinator =
      lab_.StartCoordinator({"--workers", lab_.WorkerList(), "--peer-timeout", kLongPeerTimeout})
          .address();
  EXPECT_THAT(Certify(" --engine search --coordinator " + coordinator), Answers(kAccepted));
  EXPECT_TRUE(worker.WaitForLine("hosting part"));
}

}  // namespace
}  // namespace ice
