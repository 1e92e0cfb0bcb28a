// `ice jobs`, `ice cancel` and --json.

#include <nlohmann/json.hpp>

#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

// The parameter tells whether a coordinator stands between the clients and two workers.
class JobList : public LabTest, public ::testing::WithParamInterface<bool> {
 protected:
  JobList() {
    lab_.StartWorker();
    cluster_ = OnAllWorkers();
    if (GetParam()) {
      cluster_ = " --coordinator " + lab_.StartCoordinator({"--workers", lab_.WorkerList(),
                                                            "--peer-timeout", kLongPeerTimeout})
                                         .address();
    }
  }

  Process StartAs(const std::string& user, const std::string& command) const {
    Surroundings surroundings = lab_.surroundings();
    surroundings.environment["LOGNAME"] = user;
    surroundings.output_path = "/dev/null";
    return Process(absl::StrSplit(command + cluster_, ' '), surroundings);
  }

  nlohmann::json Json(const std::string& command) const {
    return nlohmann::json::parse(Ice(command + " --json" + cluster_).out);
  }

  RunningDaemon& worker_ = lab_.StartWorker();
  std::string cluster_;
};

INSTANTIATE_TEST_SUITE_P(DirectAndThroughACoordinator, JobList, ::testing::Bool());

TEST_P(JobList, CancellingOneJobEndsItsClientAndNoOther) {
  EXPECT_EQ(Json("jobs"), nlohmann::json::array());
  Process puzzle = StartAs("ada", "ice explore vast --threads 1");
  ASSERT_TRUE(ComesToShow("jobs" + cluster_, "ada@.* explore 16x16 with 90 bits .* positions"));
  Process pieces = StartAs("b\"\x1b\xff", "ipa3 generate 30 --threads 1");
  ASSERT_TRUE(ComesToShow("jobs" + cluster_, "list pieces of 30 squares"));

  const nlohmann::json jobs = Json("jobs");
  ASSERT_EQ(jobs.size(), 2U);
  EXPECT_EQ(jobs[0]["kind"], "explore");
  EXPECT_EQ(jobs[1]["user"], "b\"?\uFFFD");
  const std::string first = jobs[0]["id"].dump();
  EXPECT_THAT(Ice("cancel " + first + cluster_), Answers(HasSubstr("cancelled job " + first)));
  EXPECT_THAT(puzzle.Wait(), FailsWith(3, "cancelled by"));
  EXPECT_THAT(Ice("cancel " + first + cluster_), FailsWith(2, "no job " + first));
  EXPECT_TRUE(pieces.Running());

  // A worker passes a cancellation on to wherever the job is run from.
  ASSERT_TRUE(ComesToShow("jobs" + OnAllWorkers(), "list pieces"));
  EXPECT_EQ(Ice("cancel " + jobs[1]["id"].dump() + OnAllWorkers()).status, 0);
  EXPECT_THAT(pieces.Wait(), FailsWith(3, "cancelled by"));
  EXPECT_TRUE(worker_.WaitForLine(" ended after"));
  EXPECT_THAT(worker_.Err(), ContainsRegex("job " + first + " of ada@.* started: explore"));
}

TEST_P(JobList, StatusComesAsJsonToo) {
  const nlohmann::json workers = Json("status");
  ASSERT_EQ(workers.size(), 2U);
  EXPECT_EQ(workers[0]["address"], worker_.address());
  EXPECT_EQ(workers[0]["threads"], 1);
  const ClosedPort dead;
  cluster_ = (GetParam() ? " --coordinator " : " --workers ") + dead.address();
  EXPECT_THAT(Ice("jobs" + cluster_), FailsWith(4, "connection refused"));
}

}  // namespace
}  // namespace ice
