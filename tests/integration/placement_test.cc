// Which workers hold a search, as it grows and as they come and go.

#include <gmock/gmock.h>

#include <thread>

#include "common/search/driver/checkpoint_store.h"
#include "common/search/driver/explore.h"
#include "coordinator/coordinator.h"
#include "tests/integration/cluster_fixture.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/search_cases.h"

namespace ice {
namespace {

class ClusterPlacement : public ClusterTest {
 protected:
  // Runs `act` once, when a worker is about to play the round with this stamp.
  void AtStamp(FaultyWorker& worker, uint32_t stamp, const std::function<bool()>& act) {
    worker.dies_at = [this, stamp, act](const v1::HostOrder& order) {
      return order.round().stamp() == stamp && !acted_.exchange(true) && act();
    };
  }

  int CountUsedWorkers() const {
    return static_cast<int>(std::ranges::count_if(stats_.workers, &WorkerStats::positions));
  }

  const Board board_ = BoardWithTensOfThousandsOfPositions();
  const int64_t positions_ = *Explore(board_, {});
  const ScratchFolder folder_;
  std::atomic<bool> acted_ = false;
};

TEST_F(ClusterPlacement, ASearchTakesWorkersAsItComesToRepayThem) {
  AddWorkers(4);
  for (const auto& [seconds, used] : {std::pair(100.0, 1), {0.001, 4}}) {
    cluster_.spread_after = absl::Seconds(seconds);
    EXPECT_EQ(Count(board_), positions_);
    EXPECT_EQ(CountUsedWorkers(), used);
    EXPECT_EQ(stats_.restarts, 0);
  }
}

TEST_F(ClusterPlacement, AWorkerThatIsToldToStopHandsItsPartitionsOver) {
  AddWorker(size_t{64} << 20, /*threads=*/2);
  AddWorker();
  std::jthread stopper;
  AtStamp(workers_[0], 8, [&] {
    stopper = std::jthread([this] { resources_[0].departure.AwaitRelief(); });
    return !Eventually([this] { return resources_[0].departure.announced(); });
  });
  EXPECT_EQ(Count(board_), positions_);
  EXPECT_EQ(CountUsedWorkers(), 1);
  EXPECT_EQ(stats_.restarts, 0);
  EXPECT_THAT(warnings_, ::testing::ElementsAre(::testing::HasSubstr("told to stop")));
}

TEST_F(ClusterPlacement, ASmallWorkerDoesNotEndASearchThatThePoolCanHold) {
  AddWorker(size_t{600} << 10, /*threads=*/2);
  AddWorker(size_t{64} << 20);
  EXPECT_EQ(Count(board_), positions_);
}

TEST_F(ClusterPlacement, AWorkerSpillsWhatItCannotHold) {
  AddWorker(size_t{500} << 10, /*threads=*/1, folder_.path());
  EXPECT_EQ(Count(board_), positions_);
}

TEST_F(ClusterPlacement, AWorkerThatCannotSpillStillLendsItsMemory) {
  AddWorker(size_t{64} << 20, /*threads=*/1, folder_.Write("file", "") + "/folder");
  EXPECT_EQ(Count(board_), positions_);
  EXPECT_THAT(warnings_, ::testing::ElementsAre(::testing::HasSubstr("cannot spill to")));
}

TEST_F(ClusterPlacement, ALostWorkerCostsOnlyTheWorkSinceTheLastSnapshot) {
  AddWorkers(3);
  const auto coordinator = *StartCoordinator({"127.0.0.1", 0}, access_, cluster_);
  cluster_ = {.coordinator = coordinator->address()};
  snapshots_ = *CheckpointStore::Open({folder_.path(), absl::Nanoseconds(1)}, SearchGoal::kCount,
                                      {board_, Board()});
  AtStamp(workers_[1], 12, [] { return true; });
  std::atomic<bool> began_again = false;
  workers_[0].dies_at = [&](const v1::HostOrder& order) {
    if (acted_ && order.round().stamp() == 1) began_again = true;
    return false;
  };
  EXPECT_EQ(Count(board_), positions_);
  EXPECT_EQ(stats_.restarts, 1);
  EXPECT_FALSE(began_again);
  EXPECT_TRUE(BecomesIdle());
}

}  // namespace
}  // namespace ice
