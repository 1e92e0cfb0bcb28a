// The race between this machine and the workers, with a script in place of ice-remote.

#include "cli/client/client.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/search/driver/checkpoint_store.h"
#include "tests/support/boards.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

using Try = std::function<Verdict(const EventSink&, const std::stop_token&)>;

constexpr int64_t kHere = 1;
constexpr int64_t kThere = 2;

Verdict UntilStopped(const std::stop_token& stop) {
  SleepFor(absl::Hours(1), stop);
  return absl::CancelledError("cancelled");
}

// The workers take the job, and then this happens.
Try TakeAnd(const Verdict& outcome, int threads = 4) {
  return [=](const EventSink& sink, const std::stop_token& /*stop*/) -> Verdict {
    ICE_RETURN_IF_ERROR(sink(Started{threads}));
    return outcome;
  };
}

Verdict Break(absl::string_view cause) {
  return GaveUp(GaveUp::Reason::kConnectionLost, absl::UnavailableError(cause));
}

Try Refuse() {
  return [](auto&&...) { return Break("refused"); };
}

class Client : public ::testing::Test {
 protected:
  Client() {
    job_.make_request = [] { return ExploreRequest{ExamplePuzzle().start}; };
    job_.sink = [this](const JobEvent& event) {
      if (const auto* warning = std::get_if<Warning>(&event)) warnings_.push_back(warning->text);
      return absl::OkStatus();
    };
    // The last try repeats.
    job_.run_remotely = [this](auto&, auto&, const EventSink& sink, auto*,
                               const std::stop_token& stop) {
      return tries_[std::min(tried_++, tries_.size() - 1)](sink, stop);
    };
  }

  // The first local run is `first`, and a second one answers at once.
  Verdict Run(const std::function<Verdict(const std::stop_token&)>& first = UntilStopped) {
    return RunJob(flags_, job_, [&](const std::stop_token& stop, auto not_easy) -> Verdict {
      not_easy(4);
      const bool second = local_runs_++ > 0 || job_.overlap == Overlap::kNever;
      return second ? Explored{kHere} : first(stop);
    });
  }

  static int64_t Who(const Verdict& result) { return std::get<Explored>(result).positions; }

  ClusterFlags flags_ = {.workers = "w:1", .connection = {.peer_timeout = absl::Milliseconds(50)}};
  ClientJob job_;
  std::vector<Try> tries_;
  size_t tried_ = 0;
  int local_runs_ = 0;
  std::vector<std::string> warnings_;
};

TEST_F(Client, AnEasyJobAsksNobody) {
  EXPECT_EQ(Who(RunJob(flags_, job_, [](auto&&...) { return Explored{kHere}; })), kHere);
  EXPECT_EQ(tried_, 0U);
}

TEST_F(Client, TheFirstAnswerStopsTheOtherSide) {
  tries_ = {TakeAnd(Explored{kThere})};
  EXPECT_EQ(Who(Run()), kThere);

  std::stop_source asked;
  tries_ = {[&](auto& /*sink*/, const std::stop_token& stop) {
    asked.request_stop();
    return UntilStopped(stop);
  }};
  local_runs_ = 0;
  const auto answer_once_asked = [&](auto& /*stop*/) {
    SleepFor(absl::Hours(1), asked.get_token());
    return Explored{kHere};
  };
  EXPECT_EQ(Who(Run(answer_once_asked)), kHere);
}

TEST_F(Client, AFullMemoryWaitsForTheWorkersAndIsTheReasonIfTheyFail) {
  const auto full = [](auto& /*stop*/) { return absl::ResourceExhaustedError("full here"); };
  tries_ = {TakeAnd(Explored{kThere})};
  EXPECT_EQ(Who(Run(full)), kThere);
  tries_ = {Refuse()};
  local_runs_ = 0;
  EXPECT_EQ(StatusOf(Run(full)).message(), "full here");
}

TEST_F(Client, ASearchThatTheWorkersTookAndLostStartsAgainHereAfterOneWarning) {
  job_.overlap = Overlap::kUntilTaken;
  tries_ = {TakeAnd(GaveUp(absl::UnavailableError("no usable worker")))};
  EXPECT_EQ(Who(Run()), kHere);
  EXPECT_EQ(local_runs_, 2);
  EXPECT_EQ(tried_, 1U);
  EXPECT_THAT(warnings_, ElementsAre("no usable worker; working locally"));
}

TEST_F(Client, ABrokenWayIsTriedAgainUntilARestartedCoordinatorHasWorkers) {
  flags_.require_cluster = true;
  flags_.connection.peer_timeout = absl::Seconds(2);
  tries_ = {TakeAnd(Break("connection lost")), Refuse(),
            [](auto&&...) { return GaveUp(absl::UnavailableError("no worker has joined")); },
            TakeAnd(Explored{kThere})};
  EXPECT_EQ(Who(Run()), kThere);
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(Client, TriesComeToAnEndAndReportTheBreak) {
  flags_.require_cluster = true;
  const Try broken = TakeAnd(Break("fell silent"));
  for (const Try& afterwards : {Refuse(), broken}) {
    tries_ = {broken, afterwards};
    tried_ = 0;
    EXPECT_EQ(StatusOf(Run()), absl::UnavailableError("fell silent"));
  }
}

TEST_F(Client, NeitherACancelledJobNorAFailedSinkFallsBack) {
  job_.overlap = Overlap::kNever;
  tries_ = {TakeAnd(GaveUp(GaveUp::Reason::kEndedByUser, absl::CancelledError("ada")))};
  EXPECT_EQ(StatusOf(Run()), absl::CancelledError("cancelled by ada"));
  job_.sink = [](const JobEvent& /*event*/) { return absl::DataLossError("disk full"); };
  EXPECT_EQ(StatusOf(Run()), absl::DataLossError("disk full"));
  EXPECT_EQ(local_runs_, 0);
}

TEST_F(Client, AVerdictThatFailsItsCheckIsNeverPassedOn) {
  job_.overlap = Overlap::kNever;
  job_.check = [](auto&&...) { return absl::InternalError("wrong"); };
  tries_ = {TakeAnd(Explored{kThere})};
  EXPECT_EQ(Who(Run()), kHere);
  EXPECT_THAT(warnings_, ElementsAre(::testing::EndsWith("wrong; working locally")));
  flags_.require_cluster = true;
  EXPECT_TRUE(absl::IsInternal(StatusOf(Run())));
}

TEST_F(Client, ACheckpointThatCannotBeWrittenStopsTheRestOfTheJobAndIsTheReason) {
  const ScratchFolder folder;
  const auto store =
      *CheckpointStore::Open({folder.path()}, SearchGoal::kAnyMoves, ExamplePuzzle());
  std::filesystem::remove_all(folder.path());
  flags_.local = true;
  job_.checkpoint = {&store->checkpoint(), store.get()};
  const Verdict verdict = Run([&](const std::stop_token& stop) {
    store->Save("name", "head", [](auto /*add*/) { return absl::OkStatus(); }).IgnoreError();
    return UntilStopped(stop);
  });
  EXPECT_TRUE(absl::IsDataLoss(StatusOf(verdict))) << StatusOf(verdict);
}

TEST_F(Client, TheDeadlineEndsTheWaitForSilentWorkers) {
  flags_.require_cluster = true;
  job_.deadline = Now() + absl::Milliseconds(20);
  tries_ = {[](auto& /*sink*/, const std::stop_token& stop) { return UntilStopped(stop); }};
  EXPECT_TRUE(absl::IsDeadlineExceeded(StatusOf(Run())));
}

}  // namespace
}  // namespace ice
