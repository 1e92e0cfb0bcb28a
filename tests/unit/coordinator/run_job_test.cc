// The coordinator's and the workers' logic together, with calls in place of gRPC.

#include "coordinator/run_job.h"

#include <gtest/gtest.h>

#include <atomic>
#include <deque>
#include <latch>
#include <map>
#include <mutex>
#include <thread>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/board/rules.h"
#include "common/proof/find/parts.h"
#include "coordinator/finished_stages.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"
#include "tests/support/search_cases.h"
#include "tests/unit/coordinator/fake_pool.h"
#include "worker/hosted_search.h"

namespace ice {
namespace {

constexpr int kFakeWorkers = 3;

struct FakeMachines {
  FakeMachines() {
    for (int i = 0; i < kFakeWorkers; ++i) resources.emplace_back(2, size_t{1} << 30);
  }

  std::deque<WorkerResources> resources;
  std::atomic<int> rounds_until_loss = -1;
  std::atomic<int> epochs = 0;
  std::atomic<int> most_epochs = 0;
};

class DirectEpoch : public Epoch {
 public:
  DirectEpoch(FakeMachines& machines, SearchSpec spec)
      : machines_(machines), spec_(std::move(spec)) {
    machines_.most_epochs = std::max(machines_.most_epochs.load(), ++machines_.epochs);
  }
  ~DirectEpoch() override { --machines_.epochs; }

  int hosts() const override { return static_cast<int>(hosts_.size()); }

  absl::StatusOr<Newcomers> Add(std::span<const Invitation> invitations) override {
    Newcomers newcomers;
    for (const auto& [member, memory_only] : invitations) {
      WorkerResources& resources = machines_.resources[member.info.id - 1];
      ICE_ASSIGN_OR_RETURN(auto host, HostedSearch::Create(spec_, hosts(), memory_only, resources));
      newcomers.loads.emplace_back(hosts_.emplace_back(std::move(host))->FirstLoad());
    }
    return newcomers;
  }

  void Vacate(int /*seat*/) override {}

  absl::Status Place(const Placement& placement) override {
    for (const auto& host : hosts_) ICE_RETURN_IF_ERROR(host->host().Place(placement));
    return absl::OkStatus();
  }

  absl::Status Import(int host, absl::string_view shard) override {
    return hosts_[host]->host().Import(shard, SenderOf(host));
  }

  absl::Status Export(Selection selection, ShardSink sink) override {
    for (const auto& host : hosts_) ICE_RETURN_IF_ERROR(host->host().Export(selection, sink));
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<HostReport>> RunRound(std::span<const RoundOrder> orders) override {
    if (machines_.rounds_until_loss-- == 0) {
      fault_.lost_hosts.push_back({0, absl::UnavailableError("unplugged")});
      return absl::UnavailableError("lost");
    }
    std::vector<HostReport> reports(hosts());
    std::vector<std::jthread> players;
    players.reserve(hosts());
    for (int seat = 0; seat < hosts(); ++seat) {
      players.emplace_back([&, seat] { reports[seat] = Play(seat, orders[seat]); });
    }
    players.clear();
    return reports;
  }

  absl::StatusOr<std::vector<Stamp>> Lookup(int host, Side side, absl::string_view keys) override {
    return hosts_[host]->host().Lookup(side, keys);
  }

  Fault fault() const override { return fault_; }
  std::vector<int64_t> bytes_sent() const override { return std::vector<int64_t>(hosts()); }

 private:
  struct DirectLink {
    std::mutex mutex;
    uint64_t sent = 0;
  };

  KeySender SenderOf(int seat) {
    return [this, seat](int to, std::string batch) {
      const std::scoped_lock lock(links_[seat][to].mutex);
      return hosts_[to]->inbox().Deliver(seat, ++links_[seat][to].sent, std::move(batch));
    };
  }

  HostReport Play(int seat, const RoundOrder& order) {
    const absl::StatusOr<HostReport> report = hosts_[seat]->PlayRound(order, SenderOf(seat), {});
    EXPECT_TRUE(report.ok()) << report.status();
    for (int to = 0; to < hosts(); ++to) {
      EXPECT_TRUE(hosts_[to]->inbox().Flush(seat, links_[seat][to].sent).ok());
    }
    return report.value_or(HostReport());
  }

  FakeMachines& machines_;
  const SearchSpec spec_;
  std::vector<std::shared_ptr<HostedSearch>> hosts_;
  std::array<std::array<DirectLink, kFakeWorkers>, kFakeWorkers> links_;
  Fault fault_;
};

class RunJobTest : public ::testing::Test, public WorkerCalls {
 protected:
  Verdict RunEngines(const Member& member, const JobRequest& request, const EventSink& /*sink*/,
                     SnapshotStore* /*snapshots*/, const std::stop_token& stop) const override {
    return engines_(member, std::get<SolveRequest>(request), stop);
  }

  std::vector<polyomino::Grower> NewGrowers(
      const Member& /*member*/, const polyomino::Query& /*query*/,
      const polyomino::ProgressSink& /*on_progress*/) const override {
    return {};
  }

  std::unique_ptr<SweepCall> NewSweepCall(const Member& /*member*/,
                                          const std::stop_token& /*stop*/) const override {
    return nullptr;
  }

  std::unique_ptr<Epoch> NewEpoch(const SearchSpec& spec,
                                  const std::stop_token& /*stop*/) const override {
    return std::make_unique<DirectEpoch>(machines_, spec);
  }

  absl::StatusOr<Verdict> Submit(const JobRequest& job) {
    Verdict result = RunClusterJob(job, pool_, {}, [this](const JobEvent& event) {
      if (const auto* stats = std::get_if<JobStats>(&event)) stats_ = *stats;
      return absl::OkStatus();
    });
    ICE_RETURN_IF_ERROR(StatusOf(result));
    return result;
  }

  static Verdict NeverAnswer(const Member& /*member*/, const SolveRequest& /*job*/,
                             const std::stop_token& stop) {
    SleepFor(absl::Hours(1), stop);
    return absl::CancelledError("");
  }

  Roster roster_ = FakeRoster(kFakeWorkers);
  WorkerPool pool_ = {roster_, *this, absl::Milliseconds(1)};
  mutable FakeMachines machines_;
  std::function<decltype(NeverAnswer)> engines_ = NeverAnswer;
  JobStats stats_;
};

TEST_F(RunJobTest, ACountSurvivesALostWorkerAndLeavesNoMemoryInUse) {
  const Board board = BoardWithTensOfThousandsOfPositions();
  machines_.rounds_until_loss = 3;
  const auto answer = Submit(ExploreRequest{.start = board, .workers_only = true});
  ASSERT_TRUE(answer.ok()) << answer.status();
  EXPECT_EQ(std::get<Explored>(*answer).positions, NaiveSolver(board).CountPositions());
  EXPECT_EQ(stats_.restarts, 1);
  for (const WorkerResources& worker : machines_.resources) EXPECT_EQ(worker.memory.used(), 0);
}

TEST_F(RunJobTest, TheSearchsAnswerCancelsTheEngines) {
  Random random(1);
  for (const auto& [puzzle, fewest] : MakeSearchCases(4, random)) {
    const auto answer = Submit(SolveRequest{.puzzle = puzzle});
    ASSERT_TRUE(answer.ok()) << answer.status();
    EXPECT_EQ(std::holds_alternative<Solved>(*answer), fewest.has_value()) << puzzle;
  }
}

TEST_F(RunJobTest, ALostWorkersShareOfTheEnginesMovesOnAndItsAnswerCancelsTheSearch) {
  engines_ = [](const Member& member, const SolveRequest& job,
                const std::stop_token& stop) -> Verdict {
    EXPECT_EQ(job.engines.find("search"), std::string::npos);
    if (member.info.id == 1) return absl::UnavailableError("unplugged");
    if (job.share.index == 0) return Solve(job.puzzle, {}, {}).verdict;
    return NeverAnswer(member, job, stop);
  };
  const auto answer = Submit(SolveRequest{.puzzle = PuzzleBeyondSearch()});
  ASSERT_TRUE(answer.ok()) << answer.status();
  EXPECT_TRUE(std::holds_alternative<Solved>(*answer));
}

// Too many bits for the search, and each of another width.
std::vector<Puzzle> BigParts(int count) {
  std::vector<Puzzle> parts;
  parts.reserve(count);
  for (int i = 0; i < count; ++i) parts.push_back(WalkedPuzzle(16 + i, 16, 80, 40));
  return parts;
}

TEST_F(RunJobTest, EachPartGoesToOneWorkerAndALostOneCostsOnlyItsOwn) {
  std::mutex mutex;
  std::map<int, int> first_copies;  // By the part's width.
  engines_ = [&](const Member& member, const SolveRequest& job, const std::stop_token& stop) {
    if (member.info.id == 1) return Verdict(absl::UnavailableError("unplugged"));
    if (job.share.index > 0) return NeverAnswer(member, job, stop);
    const std::scoped_lock lock(mutex);
    ++first_copies[job.puzzle.start.width()];
    return Solve(job.puzzle, {}, {}).verdict;
  };
  const Puzzle whole = AlongADiagonal(BigParts(7));
  const auto answer = Submit(SolveRequest{.puzzle = whole, .engines = "anneal"});
  ASSERT_TRUE(answer.ok()) << answer.status();
  EXPECT_TRUE(Replay(whole, std::get<Solved>(*answer).moves).ok());
  EXPECT_EQ(first_copies.size(), 7U);
  for (const auto& [width, copies] : first_copies) EXPECT_EQ(copies, 1) << width;
}

// No task ends before the newcomer has one.
TEST_F(RunJobTest, AWorkerThatJoinsTakesTheNextPart) {
  constexpr int kNewcomer = kFakeWorkers + 1;
  const Flag newcomer_works;
  pool_.roll_call_every = absl::Milliseconds(1);
  engines_ = [&](const Member& member, const SolveRequest& job, const std::stop_token& stop) {
    roster_.Add({"w", kNewcomer});
    if (member.info.id == kNewcomer) newcomer_works.Raise();
    SleepUntil(ChildStop(stop, newcomer_works.token()).token());
    return Solve(job.puzzle, {}, {}).verdict;
  };
  const SolveRequest request = {.puzzle = AlongADiagonal(BigParts(7)), .engines = "anneal"};
  EXPECT_EQ(Submit(request).status(), absl::OkStatus());
}

TEST_F(RunJobTest, AnImpossiblePartDoesNotWaitBehindThoseThatNeverEnd) {
  Random random(3);
  std::vector<Puzzle> parts = BigParts(2 * kFakeWorkers);
  for (const auto& [puzzle, fewest] : MakeSearchCases(2, random)) {
    if (!fewest) parts.push_back(puzzle);
  }
  const auto answer = Submit(SolveRequest{.puzzle = AlongADiagonal(parts)});
  ASSERT_TRUE(answer.ok()) << answer.status();
  EXPECT_TRUE(std::holds_alternative<Impossible>(*answer));
}

TEST_F(RunJobTest, APartThatIsTooBigForSomeWorkersGoesToAnother) {
  engines_ = [](const Member& member, const SolveRequest& job, auto& /*stop*/) -> Verdict {
    if (member.info.id < kFakeWorkers) return absl::ResourceExhaustedError("full");
    return Solve(job.puzzle, {}, {}).verdict;
  };
  const SolveRequest request = {.puzzle = AlongADiagonal(BigParts(4)), .engines = "anneal"};
  EXPECT_EQ(Submit(request).status(), absl::OkStatus());
}

TEST_F(RunJobTest, AWorkerTakesAPartForEachThreadAndRunsThemInTurnIfTheyDoNotFit) {
  constexpr int kThreadsInAll = 2 * kFakeWorkers;
  std::latch all_busy(kThreadsInAll);
  std::atomic<int> calls = 0;
  std::array<std::atomic<int>, kFakeWorkers + 1> running = {};
  engines_ = [&](const Member& member, const SolveRequest& job, const std::stop_token& stop) {
    if (job.share.index > 0) return NeverAnswer(member, job, stop);
    const bool crowded = ++running[member.info.id] > 1;
    if (calls++ < kThreadsInAll) all_busy.arrive_and_wait();
    Verdict verdict = absl::ResourceExhaustedError("full");
    if (!crowded) verdict = Solve(job.puzzle, {}, {}).verdict;
    --running[member.info.id];
    return verdict;
  };
  const SolveRequest request = {.puzzle = AlongADiagonal(BigParts(9)), .engines = "anneal"};
  EXPECT_EQ(Submit(request).status(), absl::OkStatus());
}

TEST_F(RunJobTest, AFalseVerdictIsItsWorkersFailure) {
  const SolveRequest request = {.puzzle = ExamplePuzzle(), .engines = "sat"};
  for (const Verdict& lie : {Verdict(Impossible{{NoLastMove{}}}),
                             Verdict(Impossible{{SearchRanDry{}}}), Verdict(Solved{})}) {
    engines_ = [&](auto&&...) { return lie; };
    const absl::Status all_lie = Submit(request).status();
    EXPECT_NE(all_lie.message().find("it gave a wrong answer"), std::string::npos) << all_lie;
    engines_ = [&](const Member& member, const SolveRequest& job, auto& /*stop*/) {
      return member.info.id == kFakeWorkers ? Solve(job.puzzle, {}, {}).verdict : lie;
    };
    EXPECT_TRUE(std::holds_alternative<Solved>(Submit(request).value()));
  }
}

TEST_F(RunJobTest, EnginesThatAllGiveUpSayNothingAboutThePuzzle) {
  engines_ = [](auto&&...) { return absl::ResourceExhaustedError("full"); };
  EXPECT_TRUE(absl::IsResourceExhausted(
      Submit(SolveRequest{.puzzle = ExamplePuzzle(), .engines = "sat"}).status()));
}

TEST_F(RunJobTest, APuzzleOfManyPartsTakesFewOfTheWorkersPlaces) {
  constexpr int kParts = 12;
  Random random(2);
  const Board origin = BoardWithThousandsOfPositions();
  std::vector<Puzzle> parts(kParts);
  for (Puzzle& part : parts) {
    part.start = Wander(origin, 2, random);
    part.end = Wander(part.start, 12, random);
  }
  const Puzzle whole = AlongADiagonal(parts);
  ASSERT_GE(SplitIntoParts(whole).size(), kParts - 2);
  const auto answer =
      Submit(SolveRequest{.puzzle = whole, .engines = "search", .workers_only = true});
  ASSERT_TRUE(answer.ok()) << answer.status();
  EXPECT_TRUE(Replay(whole, std::get<Solved>(*answer).moves).ok());
  EXPECT_LE(machines_.most_epochs, 4);
}

TEST(FinishedStages, KeepsMovesAndLetsNothingElseReachTheCheckpoint) {
  struct Lenient : SnapshotStore {
    absl::Duration interval() const override { return {}; }
    absl::StatusOr<std::string> LoadHead(absl::string_view /*name*/) override { return saved; }
    absl::Status LoadShards(absl::string_view /*head*/, Sink /*sink*/) override { return {}; }
    absl::Status Save(absl::string_view /*name*/, absl::string_view head,
                      absl::FunctionRef<absl::Status(Sink)> write) override {
      saved = std::string(head);
      return write([](absl::string_view /*shard*/) { return absl::OkStatus(); });
    }
    std::string saved;
  } checkpoint;
  const auto no_shard = [](SnapshotStore::Sink /*add*/) { return absl::OkStatus(); };
  const std::string name(kFinishedWorkPrefix);
  for (SnapshotStore* behind : std::array<SnapshotStore*, 2>{nullptr, &checkpoint}) {
    FinishedStages stages(behind);
    EXPECT_TRUE(stages.Save(name, "good", no_shard).ok());
    EXPECT_FALSE(stages.Save("search", "bad", no_shard).ok());
    EXPECT_FALSE(stages.Save(name, "bad", [](SnapshotStore::Sink add) { return add("x"); }).ok());
    EXPECT_EQ(*stages.LoadHead(name), "good");
    EXPECT_EQ(*stages.LoadHead("search"), "");
  }
}

}  // namespace
}  // namespace ice
