#include "common/search/host/host.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "common/search/driver/locality.h"
#include "common/search/host/partitioned_host.h"
#include "common/search/host/wire.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"
#include "tests/unit/search/fixtures.h"

namespace ice {
namespace {

// Its keys are one byte.
std::unique_ptr<SearchHost> NewHost(int seat = 0) {
  return SearchHost::Create(CountSpec(Draw({"#..#"})), seat, MemoryBudget::Unlimited()).value();
}

// With stamp 1.
std::string MessageOf(MessageKind kind, absl::string_view body) {
  return std::string{static_cast<char>(kind), 0, 1, 0, 0, 0} + std::string(body);
}

// With one key of one byte.
std::string MessageOf(MessageKind kind, char key) {
  return MessageOf(kind, std::string{1, 1, key});
}

TEST(HostsTest, AgreeWithTheOracleWheneverTheSearchIsHandedOver) {
  Random random(1);
  for (int turn = 0; turn < 48; ++turn) {
    const Puzzle puzzle = PuzzleFrom(AwkwardBoard(turn, random), random);
    const NaiveSolver oracle(puzzle.start);
    const auto run = [&](const SearchSpec& spec) {
      InProcessHosts hosts(spec, {.hosts = random.Between(1, 4)});
      return RunSearchOn(hosts, spec, random.Below(6), random.Between(1, 30));
    };
    ASSERT_EQ(CountOf(run(CountSpec(puzzle.start))), oracle.CountPositions()) << puzzle;
    for (const SearchGoal goal : {SearchGoal::kAnyMoves, SearchGoal::kFewestMoves}) {
      const SearchSpec spec = {goal, puzzle, turn < 24 ? nullptr : ProvedPruning(puzzle)};
      ASSERT_EQ(Disagreement(spec, run(spec), oracle.FewestMoves(puzzle.end)), "") << puzzle;
    }
  }
}

TEST(HostsTest, AgreeWithTheOracleWhilePartitionsMoveAndHostsJoin) {
  Random random(3);
  for (int turn = 0; turn < 36; ++turn) {
    const Puzzle puzzle = PuzzleFrom(AwkwardBoard(turn, random), random);
    const NaiveSolver oracle(puzzle.start);
    const auto run = [&](const SearchSpec& spec) {
      InProcessHosts hosts(spec, {.hosts = 1});
      const auto search = DrivenSearch::Create(spec, {}).value();
      EXPECT_TRUE(search->HandOver(hosts, RandomMap(search->shape(), 1, random)).ok());
      for (int move = 0; move < 4; ++move) {
        for (int i = random.Below(6); i > 0; --i) EXPECT_TRUE(search->Advance(2).ok());
        if (random.Coin()) hosts.AddHost();
        PartitionMap map = RandomMap(search->shape(), random.Between(1, hosts.hosts()), random);
        map.hosts = hosts.hosts();
        EXPECT_TRUE(search->Rearrange(map).ok());
      }
      return Finish(*search);
    };
    ASSERT_EQ(CountOf(run(CountSpec(puzzle.start))), oracle.CountPositions()) << puzzle;
    for (const SearchGoal goal : {SearchGoal::kAnyMoves, SearchGoal::kFewestMoves}) {
      const SearchSpec spec = {goal, puzzle};
      ASSERT_EQ(Disagreement(spec, run(spec), oracle.FewestMoves(puzzle.end)), "") << puzzle;
    }
  }
}

TEST(HostsTest, AChosenMaskSharesEvenlyAndKeepsMoreSlidesAtHome) {
  const SearchSpec spec = CountSpec(NarrowMidsizeBoard());
  const auto keys_sent = [&](bool chosen) {
    InProcessHosts hosts(spec, {.hosts = 2});
    const auto search = DrivenSearch::Create(spec, {}).value();
    while (search->stats().frontier.forward < 2000) EXPECT_TRUE(search->Advance(100).ok());
    Random random(1);
    PartitionMap map = RandomMap(search->shape(), 2, random);
    map.mask = chosen ? search->MaskFor(2).value() : FullMask(search->shape());
    EXPECT_TRUE(search->HandOver(hosts, map).ok());
    const int64_t positions = CountOf(Finish(*search));
    EXPECT_NEAR(search->reports()[0].visited.forward, 0.5 * positions, 0.1 * positions);
    return search->reports()[0].keys_sent + search->reports()[1].keys_sent;
  };
  EXPECT_LT(keys_sent(true), keys_sent(false));
}

TEST(HostsTest, ShowEachVisitedPositionOnce) {
  const Board start = NarrowMidsizeBoard();
  InProcessHosts hosts(CountSpec(start), {.hosts = 3});
  const auto search = DrivenSearch::Create(CountSpec(start), {}).value();
  ASSERT_TRUE(search->HandOver(hosts, EvenMap(search->shape(), 3)).ok());
  ASSERT_TRUE(Finish(*search).ok());
  std::vector<std::vector<Cell>> shown;
  const absl::Status status = search->ForEachPosition(Side::kForward, [&](const Difference& d) {
    Board board = start;
    for (const Cell cell : d.missing) board.Clear(cell);
    for (const Cell cell : d.extra) board.Set(cell);
    shown.push_back(board.Bits());
    return absl::OkStatus();
  });
  ASSERT_TRUE(status.ok()) << status;
  std::vector<std::vector<Cell>> expected;
  const NaiveSolver oracle(start);
  for (const Board& board : oracle.Positions()) expected.push_back(board.Bits());
  std::ranges::sort(shown);
  std::ranges::sort(expected);
  EXPECT_TRUE(shown == expected);
}

TEST(HostsTest, HundredsOfThemGetEvenSharesOfSimilarKeys) {
  constexpr size_t kHosts = 300;
  constexpr uint64_t kShare = 1000;
  std::vector<uint64_t> shares(kHosts);
  const PartitionMap map = EvenMap(KeyShape::OfBits(64), kHosts);
  for (uint64_t key = 0; key < kHosts * kShare; ++key) ++shares[map.OwnerOf({&key, 1})];
  EXPECT_LT(std::ranges::max(shares), kShare * 12 / 10);
}

TEST(HostsTest, ALostOrRepeatedMessageNeverChangesTheCount) {
  const SearchSpec spec = CountSpec(Draw({"#.#.#", ".....", "#..##"}));
  const int64_t expected = CountOf(RunSearch(spec));
  for (const int deliveries : {0, 2}) {
    for (int victim = 0; victim < 14; ++victim) {
      int number = 0;
      InProcessHosts hosts(spec,
                           {.deliveries = [&] { return number++ == victim ? deliveries : 1; }});
      const absl::StatusOr<SearchResult> result = RunSearchOn(hosts, spec, 2);
      ASSERT_GT(number, victim);
      if (result.ok()) {
        EXPECT_EQ(deliveries, 2);  // A repeated shard of visited keys is harmless.
        EXPECT_EQ(CountOf(result), expected);
      } else {
        EXPECT_TRUE(absl::IsInternal(result.status())) << result.status();
      }
    }
  }
}

TEST(HostsTest, AHostThatRunsOutOfMemoryEndsTheSearchWithoutAVerdict) {
  const SearchSpec spec = CountSpec(NarrowMidsizeBoard());
  InProcessHosts hosts(spec, {.memory_each = 100'000});
  EXPECT_TRUE(absl::IsResourceExhausted(RunSearchOn(hosts, spec).status()));
}

TEST(HostTest, RefusesMalformedSpecsAndSeats) {
  const auto refused = [](const SearchSpec& spec, int seat = 0) {
    return absl::IsInvalidArgument(
        SearchHost::Create(spec, seat, MemoryBudget::Unlimited()).status());
  };
  const Board board = Draw({"#..#", "...."});
  for (const int seat : {-1, kMaxHosts}) {
    EXPECT_TRUE(refused(CountSpec(board), seat));
  }
  EXPECT_TRUE(refused(CountSpec(Board())));
  EXPECT_TRUE(refused({.puzzle = {board, Draw({"##"})}}));
  for (const Pruning& pruning : {
           Pruning{.changeable = Draw({"##"})},
           Pruning{.changeable = board, .slides = {{Slide{{0, 0}, {4, 0}}}}},
           Pruning{.changeable = board, .slides = {{Slide{{0, 0}, {1, 1}}}}},
           Pruning{.changeable = board, .windows = {{.cells = {{0, 2}}, .viable = {3}}}},
           Pruning{.changeable = board, .windows = {{.cells = {{0, 0}}, .viable = {}}}},
       }) {
    EXPECT_TRUE(refused({.puzzle = {board, board}, .pruning = std::make_shared<Pruning>(pruning)}));
  }
}

TEST(HostTest, RefusesAMalformedMap) {
  const std::vector<uint16_t> owners(kPartitions, 1);
  ASSERT_TRUE(NewHost()->Place({{2, {1}, owners}}).ok());
  for (const PartitionMap& map : {PartitionMap{1, {1}, owners},
                                  {2, {}, owners},
                                  {2, {1}, {}},
                                  {kMaxHosts + 1, {1}, owners}}) {
    EXPECT_TRUE(absl::IsInvalidArgument(NewHost()->Place({map})));
  }
}

TEST(HostTest, AMalformedMessageIsRefusedAndStopsTheHostForGood) {
  ASSERT_TRUE(NewHost()->Accept(MessageOf(MessageKind::kSuccessors, '\x03')).ok());
  for (const std::string& message :
       {std::string(), std::string(6, '\x09'), MessageOf(MessageKind::kSuccessors, '\x07'),
        MessageOf(MessageKind::kSuccessors, '\x11'),
        MessageOf(MessageKind::kSuccessors, std::string(kMaxKeyMessageBytes, '\x03'))}) {
    const auto host = NewHost();
    EXPECT_TRUE(absl::IsInvalidArgument(host->Accept(message)));
    EXPECT_FALSE(host->Play({}, {}, nullptr).ok());
  }
}

TEST(HostTest, ARoundThatIsStoppedLeavesTheHostUnusable) {
  const auto host = NewHost();
  ASSERT_TRUE(host->Accept(MessageOf(MessageKind::kSuccessors, '\x09')).ok());
  const RoundOrder order = {.stamp = 2, .quota = 1};
  const Limits expired = {.deadline = absl::UnixEpoch()};
  EXPECT_TRUE(absl::IsDeadlineExceeded(host->Play(order, expired, nullptr).status()));
  EXPECT_FALSE(host->Play(order, {}, nullptr).ok());
}

TEST(HostTest, ARoundThatIsOutOfTimePostponesTheRestOfItsQuota) {
  const SearchSpec spec = CountSpec(NarrowMidsizeBoard());
  MemoryBudget& memory = MemoryBudget::Unlimited();
  const auto host =
      std::make_unique<PartitionedHost>(Problem::Create(spec, memory).value(), 0, memory, nullptr);
  ASSERT_TRUE(host->PlantRoots().ok());
  int64_t cut_rounds = 0;
  HostReport report = {.frontier = {1}};
  for (Stamp stamp = 0; report.frontier.forward > 0; cut_rounds += report.postponed > 0) {
    stamp += report.postponed == 0;
    const RoundOrder order = {.stamp = stamp, .quota = 1 << 30, .longest = absl::ZeroDuration()};
    report = host->Play(order, {}, nullptr).value();
    ASSERT_GT(report.expanded, 0);
  }
  EXPECT_GT(cut_rounds, 0);
  EXPECT_EQ(report.visited.forward, NaiveSolver(spec.puzzle.start).CountPositions());
}

TEST(HostTest, OnlyItsOwnerTakesAPosition) {
  for (const MessageKind kind : {MessageKind::kSuccessors, MessageKind::kFrontierShard}) {
    int takers = 0;
    for (const int seat : {0, 1, 2}) {
      const auto host = NewHost(seat);
      ASSERT_TRUE(host->Place({EvenMap(KeyShape::OfBits(4), 3)}).ok());
      takers += host->Accept(MessageOf(kind, '\x03')).ok() ? 1 : 0;
    }
    EXPECT_EQ(takers, 1);
  }
}

TEST(HostTest, SurvivesRandomBytesInEveryLayout) {
  Random random(2);
  for (int turn = 0; turn < 360; ++turn) {
    const Board start = AwkwardBoard(turn, random);
    const auto host = SearchHost::Create({.puzzle = {start, start}}, 0, MemoryBudget::Unlimited());
    std::string body(random.Below(12), '\0');
    for (char& byte : body) byte = static_cast<char>(random.Next());
    if (body.size() > 2) {  // Few random bodies would get past their count and length of keys.
      body[0] = 1;
      body[1] = static_cast<char>(body.size() - 2);
    }
    const MessageKind kind = std::array{MessageKind::kSuccessors, MessageKind::kVisitedShard,
                                        MessageKind::kFrontierShard}[random.Below(3)];
    const absl::Status looked_up = (*host)->Lookup(Side::kForward, body).status();
    const absl::Status taken = kind == MessageKind::kSuccessors
                                   ? (*host)->Accept(MessageOf(kind, body))
                                   : (*host)->Import(MessageOf(kind, body), nullptr);
    ASSERT_TRUE(looked_up.ok() || absl::IsInvalidArgument(looked_up));
    ASSERT_TRUE(taken.ok() || absl::IsInvalidArgument(taken));
    ASSERT_EQ((*host)->Play({.stamp = 2, .quota = 9}, {}, nullptr).status(), taken);
  }
}

}  // namespace
}  // namespace ice
