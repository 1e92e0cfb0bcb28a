#include "coordinator/team.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <map>

#include "common/base/waiting.h"
#include "common/cluster/net/call_errors.h"
#include "coordinator/search/fault.h"
#include "tests/unit/coordinator/fake_pool.h"

namespace ice {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class TeamTest : public ::testing::Test {
 protected:
  std::vector<int> SeatsLeft() {
    std::vector<int> seats;
    for (const Member& member : team_.CallRoll({}).value_or(std::vector<Member>())) {
      seats.push_back(member.endpoint.address.port - 1);
    }
    return seats;
  }

  void FailToConnect(const std::vector<std::pair<int, int>>& links) {
    Fault fault = {.while_connecting = true};
    for (const auto& [from, to] : links)
      fault.broken_links.push_back({from, to, absl::UnavailableError("refused")});
    ChargeFault(fault, members_, team_);
  }

  std::vector<std::string> warnings_;
  std::map<int, absl::Status> absences_;  // By port.
  Roster roster_ = FakeRoster(
      3, [this](const Endpoint& endpoint, const std::stop_token&) -> absl::StatusOr<WorkerInfo> {
        const int port = endpoint.address.port;
        if (absences_.contains(port)) return absences_.at(port);
        return WorkerInfo{.id = static_cast<uint64_t>(port)};
      });
  Team team_ = {roster_, [this](const std::string& warning) { warnings_.push_back(warning); }};
  std::vector<Member> members_ = *team_.CallRoll({});
};

TEST_F(TeamTest, AWorkerIsForgivenUntilItsLastFailureAndWarnedAboutOnce) {
  for (int i = 0; i < Team::kMostFailures; ++i) {
    EXPECT_THAT(SeatsLeft(), ElementsAre(0, 1, 2));
    team_.NoteFailure(members_[1], absl::UnavailableError("hiccup"));
  }
  EXPECT_THAT(SeatsLeft(), ElementsAre(0, 2));
  EXPECT_THAT(warnings_, ElementsAre("lost worker w:2 (hiccup)"));
}

TEST_F(TeamTest, AWorkerIsLostWhicheverNoticesFirstAndItsTokenIsNotBlamed) {
  const absl::Status cause = FailedHandshake("another token?");
  absences_ = {{1, cause}, {2, cause}};
  team_.NoteFailure(members_[0], cause);
  EXPECT_THAT(SeatsLeft(), ElementsAre(2));
  team_.NoteFailure(members_[1], cause);
  absences_[3] = cause;
  EXPECT_THAT(team_.CallRoll({}).status().ToString(), Not(HasSubstr("token")));
  EXPECT_THAT(warnings_,
              ElementsAre("lost worker w:1 (connection lost)", "lost worker w:2 (connection lost)",
                          "lost worker w:3 (connection lost)"));
}

TEST_F(TeamTest, OnlyAWorkerThatHasAnsweredIsLost) {
  absences_[5] = FailedHandshake("another token?");
  roster_.Add({"w", 4});
  roster_.Add({"w", 5});
  EXPECT_THAT(SeatsLeft(), ElementsAre(0, 1, 2, 3));
  absences_.clear();
  EXPECT_THAT(SeatsLeft(), ElementsAre(0, 1, 2, 3, 4));
  roster_.Remove({"w", 5});
  EXPECT_THAT(SeatsLeft(), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(warnings_, ElementsAre("going on without worker w:5 (another token?)",
                                     "lost worker w:5 (it left the pool)"));
}

TEST_F(TeamTest, AHireFailsOnceAndIsHiredAgainOnlyAfterARollCall) {
  std::vector<std::shared_ptr<Hire>> hires = team_.HireNewcomers();
  ASSERT_EQ(hires.size(), 3U);
  for (int runner = 0; runner < Team::kMostFailures; ++runner) {
    team_.NoteFailure(*hires[0], absl::UnavailableError("hiccup"));
  }
  EXPECT_TRUE(team_.HireNewcomers().empty());
  EXPECT_THAT(SeatsLeft(), ElementsAre(0, 1, 2));
  EXPECT_EQ(team_.HireNewcomers().size(), 1U);
  hires.clear();
  EXPECT_EQ(team_.HireNewcomers().size(), 3U);
}

TEST_F(TeamTest, NobodyIsBlamedForWhatBrokeWhileThisProcessWasSuspended) {
  const auto blame_after_waking = [this] {
    NoticeSuspensions();
    std::raise(SIGCONT);
    team_.NoteFailure(members_[0], absl::UnavailableError("connection lost"), Team::kMostFailures);
    std::_Exit(SeatsLeft().size() == 3 && warnings_.empty() ? 0 : 1);
  };
  EXPECT_EXIT(blame_after_waking(), ::testing::ExitedWithCode(0), "");
}

TEST_F(TeamTest, WithNobodyLeftTheErrorGivesTheReasons) {
  for (const Member& member : members_)
    team_.NoteFailure(member, absl::UnavailableError("hiccup"), Team::kMostFailures);
  const absl::Status status = team_.CallRoll({}).status();
  EXPECT_TRUE(absl::IsUnavailable(status));
  EXPECT_THAT(std::string(status.message()), HasSubstr("w:3 (hiccup)"));
}

TEST_F(TeamTest, AWorkerThatNobodyReachesIsBlamed) {
  FailToConnect({{0, 1}, {2, 1}});
  EXPECT_THAT(SeatsLeft(), ElementsAre(0, 2));
}

TEST_F(TeamTest, AWorkerThatReachesNobodyIsBlamed) {
  FailToConnect({{0, 1}, {0, 2}});
  EXPECT_THAT(SeatsLeft(), ElementsAre(1, 2));
}

TEST_F(TeamTest, AStarvedSenderIsBlamedAndNotItsHealthyReceiver) {
  const absl::Status cause =
      CallersShortage("no file descriptor is left to call it with (ulimit -n)");
  ChargeFault({.broken_links = {{0, 1, cause}}, .while_connecting = true}, members_, team_);
  EXPECT_THAT(SeatsLeft(), ElementsAre(1, 2));
}

TEST_F(TeamTest, AnAddressThatNobodyCanDialIsItsOwnersFault) {
  const absl::Status cause = CallersShortage("no local address or port is left to call it from");
  ChargeFault({.broken_links = {{0, 1, cause}, {2, 1, cause}}, .while_connecting = true}, members_,
              team_);
  EXPECT_THAT(SeatsLeft(), ElementsAre(0, 2));
}

TEST_F(TeamTest, AShortageHereIsNotCalledALostWorker) {
  team_.NoteFailure(members_[0], CallersShortage("no memory is left to call it with"));
  EXPECT_THAT(warnings_, ElementsAre(::testing::StartsWith("short of resources")));
}

TEST_F(TeamTest, WhenNoLinkWorksOneWorkerIsLeft) {
  FailToConnect({{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}});
  EXPECT_EQ(SeatsLeft().size(), 1);
}

TEST_F(TeamTest, ADismissedWorkerExplainsItsBrokenLinksAndIsNoLongerPresent) {
  team_.NoteFailure(members_[0], absl::UnavailableError("hiccup"), Team::kMostFailures);
  ChargeFault(
      {.broken_links = {{0, 1, absl::UnavailableError("refused")}}, .while_connecting = true},
      members_, team_);
  EXPECT_THAT(SeatsLeft(), ElementsAre(1, 2));
  EXPECT_EQ(team_.Present().size(), 2);
}

TEST_F(TeamTest, ALostHostExplainsBrokenLinks) {
  ChargeFault({.lost_hosts = {{2, absl::UnavailableError("killed")}},
               .broken_links = {{0, 1, absl::UnavailableError("cancelled")}}},
              members_, team_);
  EXPECT_THAT(warnings_, ElementsAre("lost worker w:3 (killed)"));
}

TEST(Route, LoopbackIsNotPassedToOtherMachines) {
  Member here = {{{"localhost", 7}, "127.0.0.1"}, {.host_name = "desk"}};
  const Member there = {{{"lab", 7}, "a"}, {.host_name = "lab.internal"}};
  EXPECT_EQ(RouteBetween(here, here), here.endpoint);
  EXPECT_EQ(RouteBetween(here, there), there.endpoint);
  EXPECT_EQ(RouteBetween(there, here).ToString(), "desk:7");
  here.info.advertised = Endpoint{{"front", 8}};
  EXPECT_EQ(RouteBetween(there, here).ToString(), "front:8");
}

}  // namespace
}  // namespace ice
