#include <gtest/gtest.h>

#include <atomic>

#include "common/search/driver/search.h"
#include "common/search/host/crew.h"
#include "tests/support/naive_solver.h"
#include "tests/support/scratch_folder.h"
#include "tests/unit/search/fixtures.h"

namespace ice {
namespace {

TEST(CrewTest, ThreadsShareEachTaskAndAreDoneWhenItReturns) {
  Crew crew;
  for (int threads = 1; threads < 50; ++threads) {
    std::atomic<int> next = 0;
    std::vector<int> visits(1000);
    crew.Run(threads % 5, [&] {
      for (int i = next++; i < std::ssize(visits); i = next++) ++visits[i];
    });
    ASSERT_EQ(visits, std::vector(visits.size(), 1));
  }
}

TEST(ThreadedSearchTest, ThreadsAndConcurrentHostsAgreeWithTheOracle) {
  for (const Board& start : {NarrowMidsizeBoard(), WideMidsizeBoard()}) {
    const NaiveSolver oracle(start);
    const Puzzle deepest = {start, oracle.Positions().back()};
    for (const SearchGoal goal :
         {SearchGoal::kCount, SearchGoal::kAnyMoves, SearchGoal::kFewestMoves}) {
      const SearchSpec spec = {goal, deepest};
      InProcessHosts hosts(spec, {.hosts = 3, .threads = 2, .concurrent = true});
      for (const auto& result : {RunSearch(spec, {.threads = 4}), RunSearchOn(hosts, spec, 3)}) {
        if (goal == SearchGoal::kCount) {
          EXPECT_EQ(std::get<RanDry>(result.value()).positions, oracle.CountPositions());
        } else {
          EXPECT_EQ(Disagreement(spec, result, oracle.FewestMoves(deepest.end)), "");
        }
      }
    }
  }
}

TEST(ThreadedSearchTest, HostsSpillAndTradePartitionsAtOnce) {
  const ScratchFolder folder;
  const SearchSpec spec = CountSpec(NarrowMidsizeBoard());
  InProcessHosts hosts(
      spec,
      {.threads = 2, .concurrent = true, .memory_each = 1'500'000, .spill_folder = folder.path()});
  const auto search = DrivenSearch::Create(spec, {}).value();
  Random random(1);
  ASSERT_TRUE(search->HandOver(hosts, RandomMap(search->shape(), 2, random)).ok());
  for (int move = 0; move < 3; ++move) {
    ASSERT_TRUE(search->Advance(2000).ok());
    ASSERT_TRUE(search->Rearrange(RandomMap(search->shape(), 2, random)).ok());
  }
  EXPECT_EQ(CountOf(Finish(*search)), Explore(spec.puzzle.start, {}).value());
}

TEST(ThreadedSearchTest, RunningOutOfMemoryOnAnyThreadGivesNoCount) {
  const Board start = WideMidsizeBoard();
  const int64_t expected = Explore(start, {}).value();
  int refusals = 0;
  for (size_t limit = size_t{1} << 16; limit < size_t{16} << 20; limit += limit / 2) {
    MemoryBudget budget(limit);
    const absl::StatusOr<int64_t> count = Explore(start, {.threads = 4, .memory = &budget});
    refusals += absl::IsResourceExhausted(count.status()) ? 1 : 0;
    EXPECT_TRUE(absl::IsResourceExhausted(count.status()) || count.value() == expected);
    EXPECT_EQ(budget.used(), 0);
  }
  EXPECT_GT(refusals, 0);
}

}  // namespace
}  // namespace ice
