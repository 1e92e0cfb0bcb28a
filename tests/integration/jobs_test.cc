#include <gmock/gmock.h>

#include <thread>

#include "cli/remote/cluster_client.h"
#include "common/board/rules.h"
#include "common/search/driver/explore.h"
#include "coordinator/coordinator.h"
#include "tests/integration/cluster_fixture.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"
#include "tests/support/search_cases.h"
#include "worker/worker.h"

namespace ice {
namespace {

using ::testing::IsEmpty;

class ClusterOfSize : public ClusterTest, public ::testing::WithParamInterface<int> {
 protected:
  ClusterOfSize() { AddWorkers(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Workers, ClusterOfSize, ::testing::Values(1, 2, 3, 5));

TEST_P(ClusterOfSize, CountsLikeTheNaiveSolverInEvenShares) {
  const Board board = BoardWithThousandsOfPositions();
  const int64_t positions = NaiveSolver(board).CountPositions();
  EXPECT_EQ(Count(board), positions);
  ASSERT_EQ(stats_.workers.size(), GetParam());
  for (const WorkerStats& worker : stats_.workers) {
    EXPECT_LE(worker.positions, 1.2 * positions / GetParam());
  }
  EXPECT_THAT(warnings_, IsEmpty());
  EXPECT_TRUE(BecomesIdle());
}

TEST_P(ClusterOfSize, SearchesLikeTheNaiveSolver) {
  Random random(GetParam());
  for (const auto& [puzzle, fewest] : MakeSearchCases(4, random)) {
    for (const bool shortest : {false, true}) {
      const auto answer = Submit(SolveRequest{
          .puzzle = puzzle, .engines = "search", .shortest = shortest, .workers_only = true});
      ASSERT_TRUE(answer.ok()) << answer.status();
      const auto* solved = std::get_if<Solved>(&*answer);
      ASSERT_EQ(solved != nullptr, fewest.has_value()) << puzzle;
      if (solved == nullptr) continue;
      EXPECT_TRUE(Replay(puzzle, solved->moves).ok()) << puzzle;
      EXPECT_TRUE(!shortest || std::ssize(solved->moves) == fewest) << puzzle;
    }
  }
}

using ClusterJobs = ClusterTest;

TEST_F(ClusterJobs, TheCoordinatorsFirstStepsAreHandedOverAsShards) {
  AddWorker(size_t{1} << 30, /*threads=*/2);
  AddWorker();
  const Board board = BoardWithAMillionPositions();
  const auto answer = Submit(ExploreRequest{board});
  ASSERT_TRUE(answer.ok()) << answer.status();
  const int64_t positions = *Explore(board, {});
  EXPECT_EQ(std::get<Explored>(*answer).positions, positions);
  ASSERT_EQ(stats_.workers.size(), 2);
  EXPECT_EQ(stats_.workers[0].positions + stats_.workers[1].positions, positions);
}

TEST_F(ClusterJobs, TheEnginesSolveWhatTheSearchCannot) {
  AddWorkers(2);
  const auto answer = Submit(SolveRequest{.puzzle = PuzzleBeyondSearch()});
  ASSERT_TRUE(answer.ok()) << answer.status();
  EXPECT_TRUE(Replay(PuzzleBeyondSearch(), std::get<Solved>(*answer).moves).ok());
  EXPECT_TRUE(BecomesIdle());
}

TEST_F(ClusterJobs, BoardsBeyondOneMessageTravelInChunks) {
  AddWorker();
  const auto coordinator = *StartCoordinator({"127.0.0.1", 0}, access_, cluster_);
  cluster_ = {.coordinator = coordinator->address()};
  constexpr int kSide = 12'000;  // Two of them exceed gRPC's 4 MiB, though they are nearly empty.
  Puzzle puzzle = {Board(kSide, kSide), Board(kSide, kSide)};
  const auto far_corner = [](Cell cell) { return Cell{cell.x + kSide - 5, cell.y + kSide - 5}; };
  ExamplePuzzle().start.ForEachBit([&](Cell cell) { puzzle.start.Set(far_corner(cell)); });
  ExamplePuzzle().end.ForEachBit([&](Cell cell) { puzzle.end.Set(far_corner(cell)); });
  const auto answer = Submit(SolveRequest{.puzzle = puzzle, .engines = "sat"});
  ASSERT_TRUE(answer.ok()) << answer.status();
  EXPECT_TRUE(Replay(puzzle, std::get<Solved>(*answer).moves).ok());
}

TEST_F(ClusterJobs, ASearchTooBigForOneWorkerFinishesOnFour) {
  constexpr size_t kLimit = size_t{3} << 20;
  const Board board = BoardWithAMillionPositions();
  AddWorker(kLimit);
  EXPECT_TRUE(absl::IsResourceExhausted(Submit(ExploreRequest{board}).status()));
  ASSERT_TRUE(BecomesIdle());
  for (int i = 0; i < 3; ++i) AddWorker(kLimit);
  EXPECT_EQ(Count(board), *Explore(board, {}));
}

TEST_F(ClusterJobs, AnEndlessJobSharesTheWorkersAndFreesThemWhenCancelled) {
  AddWorkers(2);
  std::jthread endless([this](const std::stop_token& stop) {
    const ExploreRequest job = {PuzzleBeyondSearch().start};
    EXPECT_TRUE(absl::IsCancelled(StatusOf(SubmitJob(cluster_, access_, job, IgnoreEvent, stop))));
  });
  ASSERT_TRUE(Eventually([this] { return resources_[1].memory.used() > 0; }));
  const Board board = Draw({"#..#", "....", ".#.#", "#.#."});
  EXPECT_EQ(Count(board), NaiveSolver(board).CountPositions());
  endless = {};
  EXPECT_TRUE(BecomesIdle());
}

TEST_F(ClusterJobs, AWorkerWithTooManyJobsIsLeftOut) {
  AddWorkers(2);
  std::vector<Admission::Ticket> jobs;
  while (jobs.size() < WorkerResources::kMostJobs) jobs.push_back(*resources_[0].jobs.Enter());
  const Board board = BoardWithThousandsOfPositions();
  EXPECT_EQ(Count(board), NaiveSolver(board).CountPositions());
  EXPECT_THAT(warnings_, ::testing::ElementsAre(::testing::HasSubstr("busy with")));
}

TEST_F(ClusterJobs, WorkersJoinAndLeaveACoordinator) {
  AddWorker();
  const auto coordinator = *StartCoordinator({"127.0.0.1", 0}, access_, cluster_);
  cluster_ = {.coordinator = coordinator->address()};
  const auto pool_reaches = [this](size_t size) {
    return Eventually([&] { return ListPool(cluster_, access_)->size() == size; });
  };
  auto joiner = *StartWorker({"127.0.0.1", 0}, access_, {.join = coordinator->address()});
  ASSERT_TRUE(pool_reaches(2));
  const Board board = BoardWithThousandsOfPositions();
  EXPECT_EQ(Count(board), NaiveSolver(board).CountPositions());
  EXPECT_EQ(stats_.workers.size(), 2);
  joiner.reset();
  EXPECT_TRUE(pool_reaches(1));
}

}  // namespace
}  // namespace ice
