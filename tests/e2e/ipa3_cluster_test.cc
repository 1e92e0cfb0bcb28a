#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <deque>
#include <string>

#include "absl/strings/str_cat.h"
#include "tests/e2e/ice_fixture.h"
#include "tests/support/daemons.h"

namespace ice {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;

// Big enough to go to the workers unasked. The tests read only its beginning.
constexpr const char* kBigList = "ipa3 generate 16 --kind fixed --format art";

class Ipa3Cluster : public ::testing::Test {
 protected:
  // Returns its address.
  std::string Start(std::vector<std::string> command) {
    command.insert(command.end(), {"--listen", "127.0.0.1:0"});
    // At a low priority, a loaded machine could starve it until it counts as lost.
    if (command[0] == "worker") command.insert(command.end(), {"--nice", "0"});
    const std::string line =
        daemons_.emplace_back(command, surroundings_).WaitForLine("listening on").value();
    return line.substr(line.rfind(' ') + 1);
  }

  std::string StartWorker() { return Start({"worker", "--threads", "1"}); }
  Finished Shell(const std::string& script) const { return RunShell(script, surroundings_); }

  // Compares the first 60 MB that `command` prints with and without the cluster. The reader stalls
  // after the first kilobyte, which holds the job in the middle, and kills the first daemon.
  Finished CompareDespiteAKill(const std::string& command, const std::string& flags) const {
    return Shell(absl::StrCat("cmp <(", command, " --local | head -c 60M) <(", command, " ", flags,
                              " | (head -c 1K; kill -9 ", daemons_.front().pid(),
                              "; cat) | head -c 60M)"));
  }

  const Surroundings surroundings_ = {
      .environment = {{"ICE_TOKEN", "a-token-that-is-long-enough-for-the-tests"}}};
  const std::string on_all_of_ =
      absl::StrCat(" --require-cluster --peer-timeout ", kLongPeerTimeout, " --workers ");
  std::deque<Process> daemons_;
};

TEST_F(Ipa3Cluster, OnlyABigJobOrARequestGoesToTheWorkers) {
  const std::string worker = StartWorker();
  const std::string count = "ICE_WORKERS=" + worker + " ipa3 count --stats --kind free ";
  EXPECT_THAT(Shell(count + "12").err, Not(HasSubstr(worker)));
  EXPECT_THAT(Shell(count + "16 --no-holes").err, HasSubstr("batches on " + worker));
  const Finished required = Shell(count + "12 --require-cluster");
  EXPECT_THAT(required.err, HasSubstr("batches on " + worker));
  EXPECT_EQ(required.out, Shell(count + "12 --local").out);
}

TEST_F(Ipa3Cluster, KillingOneOfThreeWorkersChangesNoByte) {
  std::string workers = StartWorker();
  for (int i = 0; i < 2; ++i) absl::StrAppend(&workers, ",", StartWorker());
  const Finished run =
      CompareDespiteAKill("ipa3 generate 14 --kind free --format art", on_all_of_ + workers);
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.err, MatchesRegex("ipa3: warning: lost worker 127[^\n]*\n"));
}

TEST_F(Ipa3Cluster, WithItsLastWorkerKilledAListCarriesOnLocally) {
  const Finished run = CompareDespiteAKill(kBigList, "--workers " + StartWorker());
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.err, MatchesRegex("ipa3: warning: lost worker [^\n]*\n"));
}

TEST_F(Ipa3Cluster, WithItsCoordinatorKilledAListCarriesOnLocally) {
  const std::string coordinator = Start({"coordinator"});
  Start({"worker", "--threads", "1", "--join", coordinator});
  ASSERT_TRUE(daemons_.back().WaitForLine("joined"));
  const Finished run =
      CompareDespiteAKill(kBigList, "--peer-timeout 2 --coordinator " + coordinator);
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.err, MatchesRegex("ipa3: warning: coordinator [^\n]*; working locally\n"));
}

TEST_F(Ipa3Cluster, ASweepThatFitsNoWorkerIsDividedOrSpilled) {
  const std::string count = "ipa3 count 46 --kind fixed --part 25/20000";
  const std::string on = count + on_all_of_;
  const std::string expected = Shell(count + " --local").out;
  const auto small_worker = [&] {
    return Start({"worker", "--threads", "2", "--memory-limit", "2800K"});
  };
  std::string workers = small_worker();
  EXPECT_THAT(Shell(on + workers), FailsWith(3, "together they have 2.7 MiB; try more workers"));
  for (int i = 0; i < 2; ++i) absl::StrAppend(&workers, ",", small_worker());
  EXPECT_THAT(Shell(on + workers), Answers(expected));
  EXPECT_THAT(
      Shell(on + Start({"worker", "--memory-limit", "2800K", "--spill", ::testing::TempDir()})),
      Answers(expected));
}

// Only a snapshot of states makes the file that large.
TEST_F(Ipa3Cluster, ASignalSavesADividedSweepForOtherWorkers) {
  const std::string count = "ipa3 count 36 --kind fixed --part 6/12";
  const std::string saving = count + " --checkpoint saved" + on_all_of_;
  const Finished run =
      Shell(absl::StrCat(saving, StartWorker(), " --checkpoint-every 0.01 & ",
                         "until [ $(stat -c %s saved/checkpoint 2> /dev/null || echo 0) -gt 100000 "
                         "]; do sleep 0.01; done; ",
                         "kill $!; wait $!; echo $?; ", saving, StartWorker(), ",", StartWorker()));
  EXPECT_EQ(run.out, "3\n" + Shell(count + " --local").out);
  EXPECT_THAT(run.err, MatchesRegex("[^\n]*carries on from saved/checkpoint\n"));
}

TEST_F(Ipa3Cluster, RequiringAClusterThatIsNotThereIsStatusFour) {
  const std::string worker = StartWorker();
  daemons_.clear();
  EXPECT_THAT(Shell("ipa3 count 5 --require-cluster --workers " + worker), FailsWith(4, worker));
  EXPECT_THAT(Shell("ipa3 count 5 --require-cluster"), FailsWith(4, "ICE_WORKERS"));
}

TEST_F(Ipa3Cluster, AFullDiskAndTheTimeLimitAreNotBlamedOnTheWorkers) {
  const std::string workers = " --workers " + StartWorker();
  const Finished full = Shell(kBigList + workers + " > /dev/full");
  EXPECT_THAT(full, FailsWith(5, "No space"));
  const Finished late = Shell("ipa3 count 26 --kind free --no-holes --time-limit 0.3" + workers);
  EXPECT_THAT(late, FailsWith(3, "time limit"));
  EXPECT_THAT(full.err + late.err, Not(HasSubstr("warning")));
}

}  // namespace
}  // namespace ice
