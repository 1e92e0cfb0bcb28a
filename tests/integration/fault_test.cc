#include <gmock/gmock.h>

#include <mutex>

#include "common/board/rules.h"
#include "tests/integration/cluster_fixture.h"
#include "tests/support/boards.h"
#include "tests/support/daemons.h"
#include "tests/support/naive_solver.h"
#include "tests/support/search_cases.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ClusterFaults : public ClusterTest {
 protected:
  ClusterFaults() { AddWorkers(3); }

  // Every worker's parcels meet with what `choose` says, one at a time.
  void Tamper(const std::function<Mishap()>& choose) {
    ASSERT_TRUE(BecomesIdle());
    for (FaultyWorker& worker : workers_) {
      worker.on_parcel = [this, choose] {
        const std::scoped_lock lock(mutex_);
        return choose();
      };
    }
  }

  const Board board_ = BoardWithThousandsOfPositions();
  const int64_t positions_ = NaiveSolver(board_).CountPositions();
  std::mutex mutex_;
  Random random_{1};
  int parcels_to_go_ = 0;
};

TEST_F(ClusterFaults, DelayedAndRepeatedParcelsChangeNothing) {
  Tamper([this] {
    return std::array{Mishap::kNone, Mishap::kDelay, Mishap::kRepeat}[random_.Below(3)];
  });
  EXPECT_EQ(Count(board_), positions_);
  EXPECT_EQ(stats_.restarts, 0);
}

TEST_F(ClusterFaults, ADroppedParcelRestartsTheSearch) {
  Tamper([this] { return parcels_to_go_-- == 0 ? Mishap::kDrop : Mishap::kNone; });
  for (int trial = 0; trial < 6; ++trial) {
    parcels_to_go_ = random_.Below(40);
    EXPECT_EQ(Count(board_), positions_);
    EXPECT_EQ(stats_.restarts, 1);
    EXPECT_THAT(warnings_, ElementsAre(HasSubstr("is missing")));
  }
}

TEST_F(ClusterFaults, LinksThatKeepDroppingParcelsNeverMakeAPuzzleImpossible) {
  const std::vector<SearchCase> cases = MakeSearchCases(6, random_);
  Tamper([this] { return random_.Below(4) == 0 ? Mishap::kDrop : Mishap::kNone; });
  for (const auto& [puzzle, fewest] : cases) {
    const auto answer =
        Submit(SolveRequest{.puzzle = puzzle, .engines = "search", .workers_only = true});
    ASSERT_TRUE(answer.ok()) << answer.status();
    EXPECT_EQ(std::holds_alternative<Solved>(*answer), fewest.has_value()) << puzzle;
  }
}

TEST_F(ClusterFaults, AWorkerThatItsPeersCannotReachIsLeftOut) {
  const ClosedPort nowhere;
  workers_[1].SetWhereabouts(workers_[1].address(), Address{"127.0.0.1", nowhere.port()});
  EXPECT_EQ(Count(board_), positions_);
  EXPECT_EQ(stats_.workers.size(), 2);
  EXPECT_THAT(warnings_, ElementsAre(AllOf(HasSubstr("worker " + workers_[1].address().ToString()),
                                           HasSubstr("connection refused"))));
}

TEST_F(ClusterFaults, ALinkThatReachesTheWrongWorkerIsRefused) {
  workers_[1].SetWhereabouts(workers_[1].address(), workers_[2].address());
  EXPECT_EQ(Count(board_), positions_);
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("does not hold that seat")));
}

TEST_F(ClusterFaults, LosingEveryWorkerGivesNoAnswer) {
  for (FaultyWorker& worker : workers_) worker.dies_at = &v1::HostOrder::has_round;
  EXPECT_TRUE(
      absl::IsUnavailable(Submit(ExploreRequest{.start = board_, .workers_only = true}).status()));
}

class WorkerLostAt : public ClusterFaults,
                     public ::testing::WithParamInterface<v1::HostOrder::KindCase> {};

INSTANTIATE_TEST_SUITE_P(EachPhase, WorkerLostAt,
                         ::testing::Values(v1::HostOrder::kOpen, v1::HostOrder::kConnect,
                                           v1::HostOrder::kShard, v1::HostOrder::kRound,
                                           v1::HostOrder::kLookup));

TEST_P(WorkerLostAt, ChangesNoAnswer) {
  // The first worker to get such an order dies.
  const auto doomed = std::make_shared<std::atomic<bool>>(true);
  for (FaultyWorker& worker : workers_) {
    worker.dies_at = [doomed, phase = GetParam()](const v1::HostOrder& order) {
      return order.kind_case() == phase && doomed->exchange(false);
    };
  }
  const NaiveSolver oracle(board_);
  const Puzzle puzzle = {board_, oracle.Positions().back()};
  const auto answer = Submit(
      SolveRequest{.puzzle = puzzle, .engines = "search", .shortest = true, .workers_only = true});
  ASSERT_TRUE(answer.ok()) << answer.status();
  const Moves& moves = std::get<Solved>(*answer).moves;
  EXPECT_TRUE(Replay(puzzle, moves).ok());
  EXPECT_EQ(std::ssize(moves), oracle.FewestMoves(puzzle.end));
  EXPECT_EQ(std::ranges::count_if(workers_, &FaultyWorker::dead), 1);
  const bool held_positions =
      GetParam() != v1::HostOrder::kOpen && GetParam() != v1::HostOrder::kConnect;
  EXPECT_EQ(stats_.restarts > 0, held_positions);
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("lost worker")));
  EXPECT_TRUE(BecomesIdle());
}

}  // namespace
}  // namespace ice
