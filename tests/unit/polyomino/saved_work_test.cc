#include "common/polyomino/farm/saved_work.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/polyomino/matrix/sweeper.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

class SavedCount : public ::testing::Test {
 protected:
  ~SavedCount() override { std::filesystem::remove_all(settings_.folder); }

  std::unique_ptr<SavedWork> Open() const {
    return SavedWork::Open(settings_, FullTable(1, 40), {}, 0).value();
  }

  // Asks it to stop during a shard of its own choosing.
  absl::StatusOr<CountsBySize> RunForAWhile(const Sweep& sweep, int shards, int threads) const {
    std::stop_source stop;
    std::atomic<int> left = shards;
    const TurnTaker count_down = [&](absl::FunctionRef<void()> turn) {
      if (--left == 0) stop.request_stop();
      turn();
    };
    SweepHost host(sweep, {.threads = threads}, {.take_turn = count_down});
    return RunSweep(sweep, host, {.stop = stop.get_token()}, Open().get(), [](double, bool) {});
  }

  const CheckpointSettings settings_ = {
      absl::StrCat(::testing::TempDir(), "saved_count_", getpid())};
};

// Each sweep also finds the snapshot of the one before it, and must leave that alone.
TEST_F(SavedCount, ASweepCarriesOnFromAnyPassWithAnyThreads) {
  Random random(15);
  ASSERT_TRUE(Open()->PutDelivered({}, "").ok());
  for (const Sweep& sweep :
       {Sweep{Domain::kWhole, 28, 15, 1, 3, 9}, Sweep{Domain::kWhole, 50, 8},
        Sweep{Domain::kTurnedHalf, 28, 14}, Sweep{Domain::kBesideAxis, 24, 8}}) {
    absl::StatusOr<CountsBySize> pieces = absl::CancelledError();
    int runs = 0;
    for (; absl::IsCancelled(pieces.status()); ++runs) {
      pieces = RunForAWhile(sweep, random.Between(1, 10), random.Between(1, 4));
    }
    SweepHost host(sweep, {});
    EXPECT_EQ(pieces, RunSweep(sweep, host, {}, nullptr, [](double, bool) {}));
    EXPECT_GT(runs, 2);
  }
}

TEST_F(SavedCount, ASnapshotThatLacksStatesGivesNoCount) {
  const Sweep sweep = {Domain::kWhole, 24, 12};
  ASSERT_TRUE(Open()->PutDelivered({}, "").ok());
  ASSERT_TRUE(absl::IsCancelled(RunForAWhile(sweep, 8, 1).status()));
  {
    const std::unique_ptr<SavedWork> saved = Open();
    const auto no_states = [](SnapshotStore::Sink) { return absl::OkStatus(); };
    ASSERT_TRUE(saved->Save("sweep", saved->LoadHead("sweep").value(), no_states).ok());
  }
  EXPECT_EQ(RunForAWhile(sweep, 1000, 1).status(), DamagedStates());
}

TEST_F(SavedCount, KeepsWhatWasDelivered) {
  Delivered delivered = {{1, 2, 3}, 0.25, 7};
  delivered.table.Add(std::array{Subtotal{absl::MakeUint128(5, 6), kBlokusTerm, 40}});
  ASSERT_TRUE(Open()->PutDelivered(delivered, "a note").ok());
  const std::unique_ptr<SavedWork> saved = Open();
  EXPECT_EQ(saved->delivered().last_seed, delivered.last_seed);
  EXPECT_EQ(saved->delivered().progress, 0.25);
  EXPECT_EQ(saved->delivered().listed, 7);
  EXPECT_EQ(saved->delivered().table, delivered.table);
  EXPECT_EQ(saved->note(), "a note");
}

}  // namespace
}  // namespace ice::polyomino
