#include "common/search/driver/search.h"

#include <gtest/gtest.h>

#include <stop_token>

#include "common/proof/find/hull.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"
#include "tests/unit/search/fixtures.h"

namespace ice {
namespace {

constexpr std::array kSolvingGoals = {SearchGoal::kAnyMoves, SearchGoal::kFewestMoves};

// No pruning, each kind alone, and all of it.
std::vector<std::shared_ptr<const Pruning>> PruningsOf(const Puzzle& puzzle) {
  const std::shared_ptr<const Pruning> all = ProvedPruning(puzzle);
  if (all == nullptr) return {nullptr};
  const Board hull = Hull(puzzle.start);
  return {nullptr, std::make_shared<Pruning>(Pruning{.changeable = all->changeable}),
          std::make_shared<Pruning>(Pruning{.changeable = hull, .slides = all->slides}),
          std::make_shared<Pruning>(Pruning{.changeable = hull, .windows = all->windows}), all};
}

void ExpectAgreement(const Puzzle& puzzle, const NaiveSolver& oracle) {
  for (const auto& pruning : PruningsOf(puzzle)) {
    for (const SearchGoal goal : kSolvingGoals) {
      const SearchSpec spec = {goal, puzzle, pruning};
      ASSERT_EQ(Disagreement(spec, RunSearch(spec), oracle.FewestMoves(puzzle.end)), "") << puzzle;
    }
  }
}

TEST(SearchTest, AgreesWithTheOracleOnEveryPairOfTinyBoards) {
  for (const auto [width, height, bits] :
       {std::array{3, 3, 4}, {4, 2, 3}, {2, 4, 5}, {1, 7, 3}, {2, 2, 0}, {2, 2, 4}}) {
    const std::vector<Board> boards = AllBoards(width, height, bits);
    for (const Board& start : boards) {
      const NaiveSolver oracle(start);
      for (const Board& end : boards)
        ASSERT_NO_FATAL_FAILURE(ExpectAgreement({start, end}, oracle));
    }
  }
}

TEST(SearchTest, AgreesWithTheOracleOnAwkwardShapes) {
  Random random(1);
  for (int turn = 0; turn < 72; ++turn) {
    const Board start = AwkwardBoard(turn, random);
    const NaiveSolver oracle(start);
    ASSERT_EQ(Explore(start, {}).value(), oracle.CountPositions()) << start;
    for (int i = 0; i < 3; ++i) {
      ASSERT_NO_FATAL_FAILURE(ExpectAgreement(PuzzleFrom(start, random), oracle));
    }
  }
}

TEST(SearchTest, AgreesWithTheOracleAfterSplittingIntoPartitions) {
  Random random(2);
  for (const Board& start : {NarrowMidsizeBoard(), WideMidsizeBoard()}) {
    const NaiveSolver oracle(start);
    EXPECT_EQ(Explore(start, {}).value(), oracle.CountPositions());
    ExpectAgreement({start, oracle.Positions().back()}, oracle);
    for (int i = 0; i < 3; ++i) ExpectAgreement(PuzzleFrom(start, random), oracle);
  }
}

TEST(SearchTest, DifferentBitCountsRunDryAtOnce) {
  const auto result = RunSearch({.puzzle = {Draw({"#..#"}), Draw({"#.##"})}});
  EXPECT_TRUE(std::holds_alternative<RanDry>(result.value()));
}

TEST(SearchTest, RunsTheSmallSideDryWithoutExploringTheBigOne) {
  // No bit of the end touches another, so no move leads to it.
  const Board end = Draw({"#.#.#",  //
                          ".#.#.",  //
                          "#.#.#",  //
                          ".#..."});
  const auto search = Search::Create({.puzzle = {NarrowMidsizeBoard(), end}}, {}).value();
  const RanDry dry = std::get<RanDry>(Finish(*search).value());
  EXPECT_EQ(dry.side, Side::kBackward);
  EXPECT_EQ(dry.positions, 1);
  EXPECT_LE(search->stats().expanded, 3);
}

TEST(SearchTest, DoesNotExpandAPatternThatAWindowRulesOut) {
  const Puzzle puzzle = {Draw({"#..#..#"}), Draw({"..###.."})};
  const WindowTable keeps_cell_2_empty = {.cells = {{2, 0}}, .viable = {0b01}};
  const Pruning pruning = {.changeable = Hull(puzzle.start), .windows = {keeps_cell_2_empty}};
  const SearchSpec spec = {.puzzle = puzzle, .pruning = std::make_shared<Pruning>(pruning)};
  const auto search = Search::Create(spec, {}).value();
  const RanDry dry = std::get<RanDry>(Finish(*search).value());
  EXPECT_EQ(dry.side, Side::kBackward);
  EXPECT_EQ(dry.positions, 1);
}

TEST(SearchTest, SearchesASparseBoardThatIsTooBigForTables) {
  Board start(3000, 2000);
  for (const Cell cell : {Cell{0, 0}, {2999, 0}, {0, 1999}, {2999, 1999}}) start.Set(cell);
  Random random(3);
  const SearchSpec spec = {.puzzle = {start, Wander(start, 2, random)}};
  EXPECT_EQ(Disagreement(spec, RunSearch(spec), 2), "");
}

TEST(SearchTest, PausesSoonAfterItsEffortAndRepeatsExactly) {
  const auto efforts = [] {
    const auto search = Search::Create(CountSpec(NarrowMidsizeBoard()), {}).value();
    std::vector<Effort> spent;
    while (std::holds_alternative<StillSearching>(search->Advance(100).value())) {
      spent.push_back(search->stats().effort);
    }
    return spent;
  };
  const std::vector<Effort> spent = efforts();
  ASSERT_GT(spent.size(), 5);
  for (size_t i = 1; i < spent.size(); ++i) EXPECT_LT(spent[i] - spent[i - 1], 200);
  EXPECT_EQ(efforts(), spent);
}

TEST(SearchTest, AnyMemoryLimitGivesTheRightCountOrNoneAndIsGivenBack) {
  for (const Board& start : {NarrowMidsizeBoard(), WideMidsizeBoard()}) {
    const int64_t expected = Explore(start, {}).value();
    int refusals = 0;
    for (size_t limit = 64;; limit += limit / 2, ++refusals) {
      MemoryBudget budget(limit);
      const absl::StatusOr<int64_t> count = Explore(start, {.memory = &budget});
      ASSERT_EQ(budget.used(), 0);
      if (count.ok()) {
        EXPECT_EQ(*count, expected);
        break;
      }
      ASSERT_TRUE(absl::IsResourceExhausted(count.status())) << count.status();
    }
    EXPECT_GT(refusals, 10);
  }
}

TEST(SearchTest, AFullMemoryIsFinalAndFreesTheTables) {
  MemoryBudget budget(100'000);
  const auto search = Search::Create(CountSpec(NarrowMidsizeBoard()), {.memory = &budget}).value();
  EXPECT_TRUE(absl::IsResourceExhausted(Finish(*search).status()));
  EXPECT_LT(budget.used(), 1000);
  EXPECT_TRUE(absl::IsResourceExhausted(search->Advance(1000).status()));
}

TEST(SearchTest, ObeysTheDeadlineAndTheStopToken) {
  const Board start = NarrowMidsizeBoard();
  EXPECT_TRUE(absl::IsDeadlineExceeded(Explore(start, {.deadline = absl::UnixEpoch()}).status()));
  std::stop_source source;
  source.request_stop();
  EXPECT_TRUE(absl::IsCancelled(Explore(start, {.stop = source.get_token()}).status()));
}

TEST(SearchTest, DeclinesAHugeCrowdedBoard) {
  Random random(4);
  const Board start = RandomBoard(400, 400, 50'000, random);
  EXPECT_TRUE(absl::IsResourceExhausted(Search::Create({.puzzle = {start, start}}, {}).status()));
}

TEST(SearchTest, ExploreReportsItsFinalFigures) {
  SearchStats last;
  const auto count = Explore(Draw({"#..#"}), {}, [&](const SearchStats& stats) { last = stats; });
  EXPECT_EQ(count.value(), 3);
  EXPECT_EQ(last.positions(), 3);
  EXPECT_EQ(last.expanded, 3);
  EXPECT_EQ(last.generated, 2);
}

}  // namespace
}  // namespace ice
