#include "coordinator/job_reporter.h"

#include "gtest/gtest.h"

namespace ice {
namespace {

class JobReporterTest : public testing::Test {
 protected:
  using Source = JobReporter::Source;

  JobStats Published() {
    reporter_.Publish();
    return latest_;
  }

  JobStats latest_;
  const EventSink sink_ = [this](const JobEvent& event) {
    latest_ = std::get<JobStats>(event);
    return absl::OkStatus();
  };
  JobReporter reporter_{sink_};
};

TEST_F(JobReporterTest, SumsTheLatestFiguresOfEachSourceAndKeepsTheWinnersDetail) {
  const EngineStats winner = {.engine = "anneal", .effort = 5, .detail = "won", .answered = true};
  const EngineStats loser = {.engine = "anneal", .effort = 2, .detail = "lost"};
  reporter_.Record({Source::kTask, 0}, {.engines = {loser}});
  reporter_.Record({Source::kTask, 0}, {.engines = {winner}, .workers = {{"b", 0, 0, 5}}});
  reporter_.Record({Source::kTask, 1}, {.engines = {loser}, .workers = {{"a", 0, 0, 2}}});
  reporter_.Record({Source::kSearch, 0}, {.workers = {{"b", 30, 300}, {"a", 10, 100}}});
  reporter_.NoteRestart();

  const JobStats sum = Published();
  ASSERT_EQ(sum.engines.size(), 1);
  EXPECT_EQ(sum.engines[0].effort, 7);
  EXPECT_EQ(sum.engines[0].detail, "won");
  EXPECT_TRUE(sum.engines[0].answered);
  ASSERT_EQ(sum.workers.size(), 2);
  EXPECT_EQ(sum.workers[1].address, "b");
  EXPECT_EQ(sum.workers[1].positions, 30);
  EXPECT_EQ(sum.workers[1].bytes_sent, 300);
  EXPECT_EQ(sum.workers[1].effort, 5);
  EXPECT_EQ(sum.restarts, 1);
}

TEST_F(JobReporterTest, KeepsAnAbandonedSearchsFiguresUntilTheNextHasSome) {
  reporter_.Record({Source::kSearch, 0}, {.workers = {{"a", 10}}});
  reporter_.NoteAbandoned({Source::kSearch, 0});
  reporter_.Record({}, {});
  EXPECT_EQ(Published().workers.at(0).positions, 10);
  reporter_.Record({Source::kSearch, 1}, {.workers = {{"a", 3}}});
  EXPECT_EQ(Published().workers.at(0).positions, 3);
}

}  // namespace
}  // namespace ice
