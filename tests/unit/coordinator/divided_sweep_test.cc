// Counts on workers that are calls in this process, each with a memory limit of its own.

#include "coordinator/pieces/divided_sweep.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "common/polyomino/farm/saved_work.h"
#include "common/polyomino/matrix/sweeper.h"
#include "coordinator/run_job.h"
#include "tests/unit/coordinator/fake_pool.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// It has about 250 KB of states, in a dozen shards.
constexpr Sweep kDivided = {Domain::kWhole, 30, 16};

constexpr size_t kMebibyte = size_t{1} << 20;

struct FakeWorker {
  explicit FakeWorker(size_t limit) : memory(limit) {}

  MemoryBudget memory;
  std::atomic<bool> present = true;
  bool disk_is_full = false;
  std::atomic<uint64_t> bytes_read = 0;
  std::shared_ptr<SweepHost> host;  // Set only between passes.
};

using FakeWorkers = std::map<uint64_t, FakeWorker>;  // By id, from 1.

class DirectSweepCall final : public SweepCall {
 public:
  DirectSweepCall(FakeWorkers& workers, uint64_t id, std::function<void()> after_run)
      : workers_(workers), id_(id), own_(workers.at(id)), after_run_(std::move(after_run)) {}
  DirectSweepCall(const DirectSweepCall&) = delete;
  DirectSweepCall& operator=(const DirectSweepCall&) = delete;
  ~DirectSweepCall() override { own_.host = nullptr; }

  absl::StatusOr<Offer> Open(const Sweep& sweep) override {
    if (!own_.present) return absl::UnavailableError("unplugged");
    own_.host = std::make_shared<SweepHost>(sweep, Limits{.memory = &own_.memory});
    return Offer{id_, 1, {own_.memory.limit()}};
  }

  absl::Status Fetch(const Endpoint& /*from*/, uint64_t host, const Pass& pass,
                     std::span<const int> shards) override {
    const FakeWorker& other = workers_.at(host);
    if (!other.present) return absl::AbortedError("unplugged");
    return other.host->GiveAway(pass, shards, [&](int shard, absl::string_view bytes) {
      return Append(pass, shard, bytes);
    });
  }

  absl::StatusOr<PassResult> RunShards(const Pass& pass, const Pass& next,
                                       std::span<const int> shards) override {
    if (!own_.present) return absl::UnavailableError("unplugged");
    if (own_.disk_is_full) return absl::DataLossError("cannot spill");
    absl::StatusOr<PassResult> result =
        own_.host->RunShards(pass, next, {shards.begin(), shards.end()});
    if (result.ok()) own_.bytes_read += result->bytes_read;
    after_run_();
    return result;
  }

  absl::Status Read(const Pass& pass, StatesSink sink) override {
    return own_.present ? own_.host->Read(pass, sink) : absl::UnavailableError("unplugged");
  }

  absl::Status Append(const Pass& pass, int shard, absl::string_view bytes) override {
    return own_.host->Append(pass, shard, bytes);
  }

 private:
  FakeWorkers& workers_;
  const uint64_t id_;
  FakeWorker& own_;
  const std::function<void()> after_run_;
};

class CountOnWorkers : public ::testing::Test, public WorkerCalls {
 public:
  ~CountOnWorkers() override { std::filesystem::remove_all(settings_.folder); }

  Verdict RunEngines(const Member& /*member*/, const JobRequest& /*request*/,
                     const EventSink& /*sink*/, SnapshotStore* /*snapshots*/,
                     const std::stop_token& /*stop*/) const override {
    return absl::UnimplementedError("");
  }

  std::unique_ptr<Epoch> NewEpoch(const SearchSpec& /*spec*/,
                                  const std::stop_token& /*stop*/) const override {
    return nullptr;
  }

  std::vector<Grower> NewGrowers(const Member& member, const Query& query,
                                 const ProgressSink& /*on_progress*/) const override {
    return {[query, &worker = workers_.at(member.info.id)](
                auto seeds, Limits limits) -> absl::StatusOr<BatchResult> {
      if (!worker.present) return absl::UnavailableError("unplugged");
      limits.memory = &worker.memory;
      return Grow(query, seeds, limits);
    }};
  }

  std::unique_ptr<SweepCall> NewSweepCall(const Member& member,
                                          const std::stop_token& /*stop*/) const override {
    return std::make_unique<DirectSweepCall>(workers_, member.info.id, [this] {
      if (++runs_ == fateful_run_) fate_();
    });
  }

 protected:
  void AddWorkers(std::initializer_list<size_t> limits) {
    for (const size_t limit : limits) workers_.emplace(workers_.size() + 1, limit);
  }

  Roster Pool() const {
    return FakeRoster(
        static_cast<int>(workers_.size()),
        [this](const Endpoint& endpoint, const std::stop_token&) -> absl::StatusOr<WorkerInfo> {
          const auto id = static_cast<uint64_t>(endpoint.address.port);
          if (!workers_.at(id).present) return absl::UnavailableError("unplugged");
          return WorkerInfo{.id = id, .memory_limit = workers_.at(id).memory.limit()};
        });
  }

  // Happens when the workers have run this many orders.
  void After(int runs, std::function<void()> fate) {
    fateful_run_ = runs_ + runs;
    fate_ = std::move(fate);
  }

  absl::StatusOr<CountsBySize> Divided(Team& team, const Limits& limits = {},
                                       SnapshotStore* snapshots = nullptr) {
    EXPECT_TRUE(team.CallRoll({}).ok());
    DividedSweep hosts(kDivided, *this, team, {});
    EXPECT_TRUE(hosts.Enlist().ok());
    return RunSweep(kDivided, hosts, limits, snapshots, [](double, bool) {});
  }

  static absl::StatusOr<CountsBySize> Undivided() {
    SweepHost host(kDivided, {});
    return RunSweep(kDivided, host, {}, nullptr, [](double, bool) {});
  }

  absl::Status Count(const PieceRequest& request, SnapshotStore* snapshots = nullptr) {
    const EventSink sink = [&](const JobEvent& event) {
      if (const auto* warning = std::get_if<Warning>(&event)) warnings_.push_back(warning->text);
      const auto* delivery = std::get_if<Delivery>(&event);
      return delivery != nullptr ? AddTo(total_)(*delivery) : absl::OkStatus();
    };
    return StatusOf(RunClusterJob(request, {Pool(), *this}, {}, sink, {}, snapshots));
  }

  std::unique_ptr<SavedWork> NewCheckpoint() const {
    return SavedWork::Open(settings_, FullTable(1, 30), {}, 0).value();
  }

  const CheckpointSettings settings_ = {absl::StrCat(::testing::TempDir(), "divided_", getpid())};
  mutable FakeWorkers workers_;
  mutable std::atomic<int> runs_ = 0;
  int fateful_run_ = 0;
  std::function<void()> fate_;
  BatchResult total_;
  std::vector<std::string> warnings_;
};

void IgnoreWarning(const std::string& /*warning*/) {}

TEST_F(CountOnWorkers, WorkersShareASweepUnlessTheyHaveNoRoomToWork) {
  const MemoryNeed need = NeedOf(kDivided);
  AddWorkers({need.thread + need.states / 4, need.thread + need.states, need.thread / 2});
  const Roster roster = Pool();
  Team team(roster, IgnoreWarning);
  EXPECT_EQ(Divided(team), Undivided());
  EXPECT_GT(workers_.at(1).bytes_read, 0);
  EXPECT_GT(workers_.at(2).bytes_read, 0);
  EXPECT_EQ(workers_.at(3).bytes_read, 0);
}

TEST_F(CountOnWorkers, AWorkerThatJoinsTakesAShareOfTheRunningSweep) {
  AddWorkers({8 * kMebibyte, 64 * kMebibyte});
  workers_.at(2).present = false;
  const Roster roster = Pool();
  Team team(roster, IgnoreWarning);
  After(10, [&] {
    workers_.at(2).present = true;
    EXPECT_TRUE(team.CallRoll({}).ok());
  });
  EXPECT_EQ(Divided(team), Undivided());
  EXPECT_GT(workers_.at(2).bytes_read, workers_.at(1).bytes_read / 2);
}

TEST_F(CountOnWorkers, ASavedSweepCarriesOnWithMoreWorkersAndThenFewer) {
  AddWorkers({8 * kMebibyte, 4 * kMebibyte, 64 * kMebibyte, 16 * kMebibyte});
  const Roster roster = Pool();
  const std::unique_ptr<SavedWork> saved = NewCheckpoint();
  for (const std::set<uint64_t>& present : {std::set<uint64_t>{1}, {2, 3, 4}, {1, 4}}) {
    for (auto& [id, worker] : workers_) worker.present = present.contains(id);
    Team team(roster, IgnoreWarning);
    std::stop_source stop;
    After(12, [&] { stop.request_stop(); });
    ASSERT_TRUE(absl::IsCancelled(Divided(team, {.stop = stop.get_token()}, saved.get()).status()));
  }
  SweepHost here(kDivided, {});
  double restored = 0;
  const auto watch = [&](double share, bool from_snapshot) {
    restored += from_snapshot ? share : 0;
  };
  EXPECT_EQ(RunSweep(kDivided, here, {}, saved.get(), watch), Undivided());
  EXPECT_GT(restored, 0.4);
}

TEST_F(CountOnWorkers, ASweepThatLosesAWorkerStartsAgainOnTheOthers) {
  AddWorkers({8 * kMebibyte, 16 * kMebibyte, 4 * kMebibyte});
  const PieceRequest request = {CountQuery(Kind::kFixed, 30), {3, 6}};
  After(30, [&] { workers_.at(2).present = false; });
  EXPECT_EQ(Count(request, NewCheckpoint().get()), absl::OkStatus());
  EXPECT_EQ(total_, ResultOf(request));
  EXPECT_THAT(warnings_, ElementsAre("lost worker w:2 (unplugged)"));
}

TEST_F(CountOnWorkers, AWorkerThatFillsUpIsLeftOutIfTheOthersHaveRoom) {
  AddWorkers({8 * kMebibyte, 16 * kMebibyte});
  MemoryClaim another_job(workers_.at(1).memory);
  ASSERT_TRUE(another_job.Grow(8 * kMebibyte - 1000));
  const PieceRequest request = {CountQuery(Kind::kFixed, 30), {3, 6}};
  EXPECT_EQ(Count(request, NewCheckpoint().get()), absl::OkStatus());
  EXPECT_EQ(total_, ResultOf(request));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("w:1 (a sweep needs more than the memory limit")));
}

TEST_F(CountOnWorkers, AFullDiskIsNamedIfNoOtherWorkerHasRoom) {
  AddWorkers({16 * kMebibyte});
  workers_.at(1).disk_is_full = true;
  const PieceRequest request = {CountQuery(Kind::kFixed, 30), {3, 6}};
  EXPECT_EQ(Count(request, NewCheckpoint().get()),
            absl::DataLossError("on worker w:1: cannot spill"));
}

TEST_F(CountOnWorkers, ACountThatCannotFitIsRefusedBeforeAnyWork) {
  AddWorkers({100 * kMebibyte, 200 * kMebibyte});
  const absl::Status status = Count({CountQuery(Kind::kFree, 58)});
  EXPECT_EQ(status.code(), absl::StatusCode::kResourceExhausted);
  EXPECT_THAT(std::string(status.message()), HasSubstr("together they have 300.0 MiB"));
  EXPECT_EQ(total_, BatchResult{});
}

TEST(ShareStates, GoesByThreadsAsFarAsTheMemoryAllows) {
  const auto shares = [](std::vector<SweepCall::Offer> offers) {
    for (SweepCall::Offer& offer : offers)
      offer.room = {offer.room.memory << 20, offer.room.disk << 20};
    return ShareStates({.states = 1000 * kMebibyte, .thread = 100 * kMebibyte}, offers).shares;
  };
  const auto near = [](double share) { return DoubleNear(share, 0.001); };
  EXPECT_THAT(shares({{1, 1, {9000}}, {2, 3, {5000}}}), ElementsAre(near(0.25), near(0.75)));
  EXPECT_THAT(shares({{1, 1, {9000}}, {2, 3, {500}}}), ElementsAre(near(0.8), near(0.2)));
  EXPECT_THAT(shares({{1, 1, {1000}}, {2, 3, {400}}}), ElementsAre(near(0.75), near(0.25)));
  EXPECT_THAT(shares({{1, 1, {200, 9000}}, {2, 3, {300}}}), ElementsAre(near(0.9), near(0.1)));
  EXPECT_THAT(shares({{1, 1, {2000}}, {2, 64, {50}}}), ElementsAre(near(1), 0));
}

TEST(ShareStates, LeavesAFewStatesToTheRoomiestHost) {
  const std::vector<SweepCall::Offer> offers = {{1, 8, {kMebibyte}}, {2, 1, {2 * kMebibyte}}};
  EXPECT_THAT(ShareStates({.states = 1000, .thread = 1000}, offers).shares, ElementsAre(0, 1));
}

}  // namespace
}  // namespace ice::polyomino
