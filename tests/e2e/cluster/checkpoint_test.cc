// --checkpoint and --spill, here and on workers.

#include <csignal>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

constexpr const char* kCarriesOn = "the same command carries on from saved/checkpoint";

class Checkpoints : public LabTest {
 protected:
  std::string Saved() const { return lab_.home().Read("saved/checkpoint"); }

  // Waits until the checkpoint has been replaced, or the run has ended.
  void AwaitSave(Process& ice) const {
    const std::string before = Saved();
    while (ice.Running() && Saved() == before) absl::SleepFor(absl::Milliseconds(2));
  }
};

TEST_F(Checkpoints, ACountThatIsKilledAndMovedAboutIsExact) {
  const std::string one = lab_.StartWorker().address();
  lab_.StartWorker({"--threads", "2", "--memory-limit", "8M", "--spill", "disk"});
  const std::string hub = lab_.StartCoordinator({"--workers", lab_.WorkerList()}).address();
  const std::string command = "explore million --checkpoint saved --checkpoint-every 0.01 ";
  Random random(1);
  for (const std::string& place : {"--workers " + one, std::string("--local"),
                                   "--coordinator " + hub, "--workers " + lab_.WorkerList()}) {
    Process ice = StartIce(command + place);
    AwaitSave(ice);
    absl::SleepFor(absl::Milliseconds(random.Below(20)));
    ice.Signal(SIGKILL);
    ice.Wait();
  }
  EXPECT_THAT(Ice(command + "--local --checkpoint-every 60"), Answers(MillionCount()));
  EXPECT_TRUE(std::filesystem::is_empty(lab_.home().PathOf("saved")));
}

TEST_F(Checkpoints, ASignalOrTheTimeLimitSavesTheSearchWhereverItRuns) {
  RunningDaemon& worker = lab_.StartWorker();
  const std::string hub = lab_.StartCoordinator({"--workers", worker.address()}).address();
  const std::string command = "vast vast_end --shortest --checkpoint saved ";
  Process ice = StartIce(command + "--coordinator " + hub);
  ASSERT_TRUE(worker.WaitForLine("hosting part"));
  ice.Signal(SIGTERM);
  EXPECT_THAT(ice.Wait(), FailsWith(3, absl::StrCat("stopped; ", kCarriesOn)));
  for (const std::string& place : {std::string("--local"), "--workers " + worker.address()}) {
    EXPECT_THAT(Ice(absl::StrCat(command, "--time-limit 0.3 ", place)),
                FailsWith(3, absl::StrCat("time limit; ", kCarriesOn)));
  }
}

TEST_F(Checkpoints, FinishedPartsAreKeptWhereverTheyWereSolved) {
  std::vector<Puzzle> parts;
  for (int width = 16; width < 20; ++width) parts.push_back(WalkedPuzzle(width, 16, 80, 40));
  const Puzzle whole = AlongADiagonal(parts);
  lab_.home().Write("a", FormatPbm(whole.start));
  lab_.home().Write("b", FormatPbm(whole.end));
  const std::string worker = lab_.StartWorker().address();
  const std::string hub = lab_.StartCoordinator({"--workers", worker}).address();
  const std::string command = "ice a b --checkpoint saved --engine ";
  for (const std::string& place :
       {std::string("--local"), "--require-cluster --coordinator " + hub}) {
    // The answer cannot be written, so the checkpoint stays. The prover finds no moves by itself.
    EXPECT_THAT(Shell(absl::StrCat(command, "anneal > /dev/full ", place)),
                FailsWith(5, "No space"));
    const Finished recalled = Shell(absl::StrCat(command, "prove > moves ", place));
    EXPECT_EQ(recalled.status, 0) << recalled;
    EXPECT_EQ(Ice("verify a b moves").status, 0);
  }
}

TEST_F(Checkpoints, ASignalToTheProcessGroupSparesIceRemoteUntilTheSearchIsSaved) {
  RunningDaemon& worker = lab_.StartWorker();
  Process ice({"/usr/bin/setsid", ProgramPath("ice"), "explore", "vast", "--checkpoint", "saved",
               "--workers", worker.address()},
              lab_.surroundings());
  ASSERT_TRUE(worker.WaitForLine("hosting part"));
  kill(-ice.pid(), SIGUSR1);
  EXPECT_THAT(ice.Wait(), FailsWith(3, absl::StrCat("stopped; ", kCarriesOn)));
}

TEST_F(Checkpoints, ADamagedOneOrAnotherJobsIsRefusedAndLeftAlone) {
  Process ice = StartIce("explore vast --checkpoint saved --checkpoint-every 0.01");
  while (ice.Running() && Saved().size() < 1000) absl::SleepFor(absl::Milliseconds(2));
  ice.Signal(SIGTERM);
  ASSERT_THAT(ice.Wait(), FailsWith(3, kCarriesOn));
  std::string bytes = Saved();
  EXPECT_THAT(Ice("explore start --checkpoint saved"),
              FailsWith(2, "saved/checkpoint is the checkpoint of another job"));
  EXPECT_TRUE(Saved() == bytes);
  bytes[bytes.size() / 2] ^= 1;
  lab_.home().Write("saved/checkpoint", bytes);
  EXPECT_THAT(Ice("explore vast --checkpoint saved"), FailsWith(2, "saved/checkpoint is damaged"));
  EXPECT_TRUE(Saved() == bytes);
}

TEST_F(Checkpoints, AnUnusableFolderOrAFullDiskIsNamed) {
  EXPECT_THAT(Ice("start end --checkpoint start/saved"), FailsWith(2, "start/saved"));
  EXPECT_THAT(Ice("start end --spill start/disk"), FailsWith(2, "cannot spill to start/disk"));
  EXPECT_THAT(Shell("ulimit -f 100; ice explore million --memory-limit 2M --spill disk"),
              FailsWith(5, "cannot spill to disk"));
  EXPECT_THAT(Shell("ulimit -f 1; ice explore vast --checkpoint saved --checkpoint-every 0.05"),
              FailsWith(5, "cannot write saved/checkpoint"));
}

}  // namespace
}  // namespace ice
