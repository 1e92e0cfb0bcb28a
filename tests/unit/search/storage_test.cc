// Searches that outgrow their memory, and searches that are carried on from a snapshot.

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <deque>
#include <filesystem>
#include <optional>
#include <stop_token>

#include "common/proof/find/hull.h"
#include "common/search/driver/checkpoint_store.h"
#include "common/search/store/deferred_keys.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"
#include "tests/support/scratch_folder.h"
#include "tests/unit/search/fixtures.h"

namespace ice {
namespace {

constexpr std::array kGoals = {SearchGoal::kCount, SearchGoal::kAnyMoves, SearchGoal::kFewestMoves};

// Room for a lane's bins and a few tables.
constexpr size_t kTightMemory = 400'000;

class StorageTest : public testing::Test {
 protected:
  std::unique_ptr<CheckpointStore> OpenStore(const SearchSpec& spec) {
    return CheckpointStore::Open({folder_.path()}, spec.goal, spec.puzzle).value();
  }

  static void ExpectRight(const SearchSpec& spec, const absl::StatusOr<SearchResult>& result,
                          const NaiveSolver& oracle) {
    ASSERT_TRUE(result.ok()) << result.status();
    if (spec.goal == SearchGoal::kCount) {
      EXPECT_EQ(CountOf(result), oracle.CountPositions());
    } else {
      EXPECT_EQ(Disagreement(spec, result, oracle.FewestMoves(spec.puzzle.end)), "") << spec.puzzle;
    }
  }

  // Resumes on up to three hosts or here, works a little, and saves.
  absl::StatusOr<SearchResult> WorkAWhile(const SearchSpec& spec, Effort effort, bool spill) {
    const auto store = OpenStore(spec);
    const auto search = DrivenSearch::Create(spec, {}, {.snapshots = store.get()}).value();
    InProcessHosts hosts(search->spec(),
                         {.hosts = random_.Below(4),
                          .memory_each = spill ? 5 * kTightMemory : MemoryBudget::kUnlimited,
                          .spill_folder = spill ? folder_.path() : ""});
    if (hosts.hosts() > 0) {
      EXPECT_TRUE(search->HandOver(hosts, RandomMap(search->shape(), hosts.hosts(), random_)).ok());
    }
    absl::StatusOr<SearchResult> result = search->Advance(effort);
    EXPECT_TRUE(search->Save().ok());
    by_depth_ = search->stats().by_depth;
    return result;
  }

  absl::StatusOr<SearchResult> FinishInPieces(const SearchSpec& spec, Effort effort, bool spill) {
    for (;; effort += effort / 2 + 1) {
      absl::StatusOr<SearchResult> result = WorkAWhile(spec, effort, spill);
      if (result.ok() && std::holds_alternative<StillSearching>(*result)) continue;
      OpenStore(spec)->checkpoint().Remove();
      return result;
    }
  }

  ScratchFolder folder_;
  Random random_{1};
  std::vector<int64_t> by_depth_;
};

TEST_F(StorageTest, SpillingGivesEveryAnswerWhereMemoryAloneGivesNone) {
  for (const Board& start : {NarrowMidsizeBoard(), WideMidsizeBoard()}) {
    const NaiveSolver oracle(start);
    MemoryBudget memory(kTightMemory);
    ASSERT_TRUE(absl::IsResourceExhausted(Explore(start, {.memory = &memory}).status()));
    for (const SearchGoal goal : kGoals) {
      const SearchSpec spec = {goal, {start, oracle.Positions().back()}};
      const auto search = Search::Create(spec, {.memory = &memory}, {folder_.path()}).value();
      ExpectRight(spec, Finish(*search, 2000), oracle);
      EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
    }
  }
}

TEST_F(StorageTest, DeferredKeysComeBackInOrderWhetherOrNotTheyWereGathered) {
  const auto file = SpillFile::Create(folder_.path()).value();
  for (const size_t limit : {kTightMemory, size_t{24} << 20, MemoryBudget::kUnlimited}) {
    MemoryBudget memory(limit);
    const SpaceBudget space(memory, file.get());
    DeferredKeys deferred(KeyShape::OfBits(36), space);
    EXPECT_EQ(memory.used() > 0, limit > kTightMemory);
    std::vector<Key> lists(200);
    for (Stamp stamp = 0; stamp < lists.size(); ++stamp) {
      lists[stamp].resize(random_.Between(1, 1000));
      std::ranges::generate(lists[stamp], [this] { return random_.Below(1 << 30) * uint64_t{63}; });
      ASSERT_TRUE(deferred.Add({.stamps = {stamp}}, lists[stamp]).ok());
      if (stamp == 150) {
        EXPECT_EQ(deferred.Flush().value(), limit > kTightMemory);
      }
    }
    std::vector<Key> shown;
    const auto keep = [&](const Arrival& arrival, std::span<uint64_t> keys) {
      shown.emplace_back(keys.begin(), keys.end());
      return arrival.stamps.all + 1 == shown.size();
    };
    EXPECT_TRUE(deferred.ForEach(keep).value());
    EXPECT_TRUE(shown == lists);
    EXPECT_EQ(memory.used(), 0);
  }
}

TEST_F(StorageTest, SpilledBytesOfAnyLengthsComeBackAsTheyWereWritten) {
  const auto file = SpillFile::Create(folder_.path()).value();
  std::array<std::optional<SpilledBytes>, 8> spilled;
  std::array<std::string, 8> written;
  for (int turn = 0; turn < 400; ++turn) {
    const int i = random_.Below(spilled.size());
    if (!spilled[i] || random_.Below(6) == 0) {
      spilled[i].emplace(*file);
      written[i].clear();
    }
    const std::string more(random_.Below(2 << random_.Below(17)), static_cast<char>(turn));
    ASSERT_TRUE(spilled[i]->Append(more).ok());
    written[i] += more;
    const size_t offset = random_.Below(static_cast<int>(written[i].size()) + 1);
    std::string read(written[i].size() - offset, '?');
    ASSERT_TRUE(spilled[i]->Read(offset, read).ok());
    ASSERT_TRUE(read == written[i].substr(offset));
  }
}

TEST_F(StorageTest, AFullDiskIsNamedAndGivesNoCount) {
  rlimit usual = {};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small = {.rlim_cur = 1 << 16, .rlim_max = usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  MemoryBudget memory(kTightMemory);
  const absl::Status status =
      Explore(NarrowMidsizeBoard(), {.memory = &memory}, {}, {folder_.path()}).status();
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(status, absl::DataLossError("cannot spill to " + folder_.path() + ": File too large"));
}

TEST_F(StorageTest, SearchesThatTakeTurnsShareTheirFilesAndMakeRoomForEachOther) {
  constexpr int kSearches = 12;
  const auto descriptors = [] {
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd"));
  };
  const SearchSpec spec = CountSpec(NarrowMidsizeBoard());
  const int64_t positions = CountOf(RunSearch(spec));
  MemoryBudget memory(5 * kTightMemory);  // Each has a lane of 256 KiB while it works.
  const auto descriptors_before = descriptors();
  std::deque<std::unique_ptr<Search>> waiting;
  while (waiting.size() < kSearches) {
    waiting.push_back(Search::Create(spec, {.memory = &memory}, {folder_.path()}).value());
  }
  EXPECT_LT(descriptors(), descriptors_before + kSearches);
  for (; !waiting.empty(); waiting.pop_front()) {
    const absl::StatusOr<SearchResult> result = waiting.front()->Advance(2000);
    ASSERT_TRUE(result.ok()) << result.status();
    if (std::holds_alternative<StillSearching>(*result)) {
      waiting.push_back(std::move(waiting.front()));
    } else {
      EXPECT_EQ(CountOf(result), positions);
    }
  }
}

TEST_F(StorageTest, APathIsTracedWheneverOthersTakeTheMemory) {
  const Board start = NarrowMidsizeBoard();
  const NaiveSolver oracle(start);
  const std::vector<Board> positions = oracle.Positions();
  for (int turn = 0; turn < 40; ++turn) {
    const Board& end = positions[random_.Below(static_cast<int>(positions.size()))];
    const SearchSpec spec = {turn % 2 == 0 ? SearchGoal::kFewestMoves : SearchGoal::kAnyMoves,
                             {start, end}};
    MemoryBudget memory(random_.Between(kTightMemory, 2 * kTightMemory));
    const auto search = Search::Create(spec, {.memory = &memory}, {folder_.path()}).value();
    for (int round = random_.Below(8); round > 0; --round) ASSERT_TRUE(search->Advance(20).ok());
    MemoryClaim others(memory);
    ASSERT_TRUE(others.Grow(memory.Available() - std::min(memory.Available(), memory.limit() / 4)));
    ExpectRight(spec, Finish(*search, 50), oracle);
  }
}

TEST_F(StorageTest, ASearchResumedOnAnyHostsAgreesWithTheOracle) {
  for (int turn = 0; turn < 12; ++turn) {
    const Puzzle puzzle = PuzzleFrom(AwkwardBoard(turn, random_), random_);
    const NaiveSolver oracle(puzzle.start);
    for (const SearchGoal goal : kGoals) {
      const SearchSpec spec = {goal, puzzle, turn % 2 == 0 ? ProvedPruning(puzzle) : nullptr};
      ExpectRight(spec, FinishInPieces(spec, 2, /*spill=*/false), oracle);
    }
  }
}

TEST_F(StorageTest, DepthsAreExactThroughSnapshotsAndSpills) {
  const Board start = NarrowMidsizeBoard();
  const NaiveSolver oracle(start);
  std::vector<int64_t> expected;
  for (const Board& position : oracle.Positions()) {
    const size_t depth = *oracle.FewestMoves(position);
    expected.resize(std::max(expected.size(), depth + 1));
    ++expected[depth];
  }
  const Exploration whole = ExploreByDepth(start, {}).value();
  EXPECT_EQ(whole.by_depth, expected);
  EXPECT_EQ(oracle.FewestMoves(whole.farthest), expected.size() - 1);
  EXPECT_EQ(ExploreByDepth(start, {.threads = 3})->farthest, whole.farthest);
  ExpectRight(CountSpec(start), FinishInPieces(CountSpec(start), 500, /*spill=*/true), oracle);
  EXPECT_EQ(by_depth_, expected);

  MemoryBudget memory(kTightMemory);
  const Exploration part = ExploreByDepth(start, {.memory = &memory}).value();
  EXPECT_TRUE(absl::IsResourceExhausted(part.stopped));
  EXPECT_EQ(oracle.FewestMoves(part.farthest), part.by_depth.size() - 1);
}

TEST_F(StorageTest, AStopRequestSavesTheSearchFirst) {
  const SearchSpec spec = CountSpec(NarrowMidsizeBoard());
  std::stop_source source;
  const Limits limits = {.stop = source.get_token()};
  const auto store = OpenStore(spec);
  const std::stop_callback interrupt(limits.stop, [&store] { store->Interrupt(); });
  const auto first = Search::Create(spec, limits, {.snapshots = store.get()}).value();
  ASSERT_TRUE(first->Advance(1000).ok());
  first->SaveIfInterrupted();
  EXPECT_FALSE(store->checkpoint().saved());
  source.request_stop();
  EXPECT_TRUE(absl::IsCancelled(first->Advance(1000).status()));
  const auto second = Search::Create(spec, {}, {.snapshots = store.get()}).value();
  EXPECT_EQ(second->stats().positions(), first->stats().positions());
  EXPECT_GT(second->stats().positions(), 1000);
}

TEST_F(StorageTest, EachPartKeepsItsOwnSnapshotAndItsPruning) {
  const Puzzle puzzle = {NarrowMidsizeBoard(),
                         NaiveSolver(NarrowMidsizeBoard()).Positions().back()};
  const auto pruning = std::make_shared<Pruning>(Pruning{.changeable = Hull(puzzle.start)});
  const std::array specs = {SearchSpec{SearchGoal::kFewestMoves, puzzle, pruning},
                            CountSpec(puzzle.start)};
  const auto store = OpenStore(specs[0]);
  const auto create = [&](const SearchSpec& spec) {
    return DrivenSearch::Create(spec, {}, {.snapshots = store.get()}).value();
  };
  for (const SearchSpec& spec : specs) {
    const auto search = create(spec);
    ASSERT_TRUE(search->Advance(20).ok());
    ASSERT_TRUE(search->Save().ok());
  }
  const auto unpruned = create({SearchGoal::kFewestMoves, puzzle});
  EXPECT_TRUE(unpruned->resumes() && create(specs[1])->resumes());
  EXPECT_FALSE(unpruned->WorthRestartingWith(pruning.get()));
  ExpectRight(specs[0], Finish(*unpruned), NaiveSolver(puzzle.start));

  auto stronger = std::make_shared<Pruning>(*pruning);
  stronger->windows.push_back({.cells = {{1, 1}}, .viable = {0b10}});
  EXPECT_FALSE(create({SearchGoal::kFewestMoves, puzzle, stronger})->resumes());
}

TEST_F(StorageTest, AHeadThatIsCutShortIsRefused) {
  const Puzzle puzzle = ExamplePuzzle();
  const SearchSpec spec = {.puzzle = puzzle, .pruning = ProvedPruning(puzzle)};
  const std::string head =
      FormatHead(spec, {.pruning = spec.pruning, .state = {}, .frontier_sample = {}});
  ASSERT_TRUE(ParseHead(spec, head).ok());
  EXPECT_FALSE(ParseHead(CountSpec(puzzle.start), head).ok());
  for (size_t size = 0; size < head.size(); ++size) {
    ASSERT_TRUE(absl::IsInvalidArgument(ParseHead(spec, head.substr(0, size)).status()));
  }
}

}  // namespace
}  // namespace ice
