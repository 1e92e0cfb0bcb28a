// What goes wrong on the client's own side: ice-remote, its terminal and its streams.

#include <csignal>
#include <filesystem>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

// Its output outgrows every buffer on the way, so the job lasts until that is read.
constexpr const char* kList = "ipa3 generate 14 --kind free";

class ClientFaults : public LabTest {
 protected:
  // Starts the list on the cluster, and holds it in the middle until Finish().
  void Begin(const std::string& flags) {
    client_.emplace(
        std::vector<std::string>{
            "/bin/bash", "-c",
            absl::StrCat("exec ", ProgramPath("ipa3"), " generate 14 --kind free ", flags,
                         " --require-cluster > >(dd bs=1 count=9 status=none; echo begun >&2;"
                         " until [[ -e go ]]; do sleep 0.01; done; cksum; echo summed >&2)")},
        lab_.surroundings());
    ASSERT_TRUE(client_->WaitForLine("begun"));
  }

  void ExpectTheWholeList() {
    lab_.home().Write("go", "");
    EXPECT_EQ(client_->Wait().status, 0) << client_->Err();
    for (const absl::Time end = absl::Now() + Process::kPatience;
         !client_->Err().ends_with("summed\n") && absl::Now() < end;) {
      absl::SleepFor(absl::Milliseconds(5));
    }
    EXPECT_EQ(client_->Err(), "begun\nsummed\n");
    EXPECT_EQ(client_->Out(),
              Shell(absl::StrCat(kList, " --local | (dd bs=1 count=9 status=none; cksum)")).out);
  }

  pid_t IceRemote() const {
    const std::string tasks = absl::StrCat("/proc/", client_->pid(), "/task");
    for (const auto& task : std::filesystem::directory_iterator(tasks)) {
      std::ifstream children(task.path() / "children");
      for (pid_t child = 0; children >> child;) {
        std::string name;
        std::ifstream(absl::StrCat("/proc/", child, "/comm")) >> name;
        if (name == "ice-remote") return child;
      }
    }
    ADD_FAILURE() << "there is no ice-remote";
    return client_->pid();
  }

  std::optional<Process> client_;
};

TEST_F(ClientFaults, AFrozenIceRemoteIsReplaced) {
  lab_.StartWorker();
  Begin(OnWorkers() + " --peer-timeout " + kShortPeerTimeout);
  kill(IceRemote(), SIGSTOP);
  ExpectTheWholeList();
}

TEST_F(ClientFaults, AfterASuspensionNobodyIsBlamed) {
  RunningDaemon& worker = lab_.StartWorker({"--peer-timeout", kShortPeerTimeout});
  RunningDaemon& coordinator =
      lab_.StartCoordinator({"--peer-timeout", kShortPeerTimeout, "--workers", worker.address()});
  for (const std::string& flags : {OnWorkers(), " --coordinator " + coordinator.address()}) {
    std::filesystem::remove(lab_.home().PathOf("go"));
    Begin(flags);
    ASSERT_TRUE(ComesToShow("jobs" + OnWorkers(), "list pieces"));
    const pid_t child = IceRemote();
    client_->Signal(SIGSTOP);
    kill(child, SIGSTOP);
    EXPECT_TRUE(ComesToShow("jobs" + OnWorkers(), "PROGRESS\n$"));
    kill(child, SIGCONT);
    client_->Signal(SIGCONT);
    ExpectTheWholeList();
  }
}

TEST_F(ClientFaults, ARestartedCoordinatorIsDialledAgain) {
  const std::string worker = lab_.StartWorker().address();
  RunningDaemon& first = lab_.StartCoordinator({"--workers", worker});
  Begin("--coordinator " + first.address());
  first.Signal(SIGKILL);
  first.Wait();
  lab_.StartCoordinator({"--workers", worker, "--listen", first.address()});
  ExpectTheWholeList();
}

TEST_F(ClientFaults, ClosedStreamsActAsWithoutACluster) {
  const std::string required = " --require-cluster --workers " + lab_.StartWorker().address();
  EXPECT_THAT(Shell("ipa3 count 9 --kind free --stats --progress 2>&- <&-" + required),
              Answers("1285\n"));
  EXPECT_THAT(Shell("ice start end --shortest --stats 2>&-" + required), Answers("3 0 W\n1 2 N\n"));
  EXPECT_THAT(Shell("ipa3 generate 9 >&-" + required), FailsWith(5, "standard output"));
  EXPECT_THAT(Shell("ice start end >&-" + required), FailsWith(5, "standard output"));
}

TEST_F(ClientFaults, StatisticsComeEvenWhenTheTimeLimitEndsAWait) {
  const std::string limit = " --stats --time-limit 0.1";
  const std::string required = " --require-cluster --workers " + lab_.StartWorker().address();
  EXPECT_THAT(Shell("mkfifo pipe; ice pipe end" + limit), FailsWith(3, "memory at the peak"));
  for (const std::string& where : {std::string(" --local"), required}) {
    EXPECT_THAT(Ice(absl::StrCat("explore vast", limit, where)),
                FailsWith(3, "memory at the peak"));
    EXPECT_THAT(Shell(absl::StrCat("ipa3 generate 30 > /dev/null", limit, where)),
                FailsWith(3, "pieces: "));
  }
  EXPECT_THAT(Shell("ipa3 generate 30 --local" + limit + " 1<> pipe").err, HasSubstr("pieces: "));
}

TEST_F(ClientFaults, AFullMemoryIsNamedWithItsLimit) {
  EXPECT_THAT(Ice("vast vast_end --memory-limit 4000"), FailsWith(3, "counts bytes"));
  EXPECT_THAT(
      Ice("explore vast --memory-limit 8M"),
      FailsWith(3, "still to expand); the limit is 8.0 MiB: try a higher --memory-limit, --spill"));
  EXPECT_THAT(Ice("vast vast_end --engine prove --memory-limit 100K"),
              FailsWith(3, "--memory-limit, or workers"));
}

TEST_F(ClientFaults, AFullWorkerIsNamedWithItsLimitAndHowFarTheSearchGot) {
  const std::string worker = lab_.StartWorker({"--memory-limit", "12M"}).address();
  const auto outcome = Ice("explore vast --require-cluster --workers " + worker);
  EXPECT_THAT(outcome, FailsWith(3, "on worker " + worker + ", which has 12.0 MiB: the search"));
  EXPECT_THAT(outcome.err, HasSubstr(" positions); try more workers"));
}

}  // namespace
}  // namespace ice
