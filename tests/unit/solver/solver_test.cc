#include "common/solver/solver.h"

#include <new>

#include "gmock/gmock.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::Ge;

Moves MovesOf(const Outcome& outcome) { return std::get<Solved>(outcome.verdict).moves; }
absl::Status WhyNot(const Outcome& outcome) { return std::get<GaveUp>(outcome.verdict).why; }

// Works for one turn, and comes to a given result.
class ScriptedSearch : public Search {
 public:
  explicit ScriptedSearch(absl::StatusOr<SearchResult> result) : result_(std::move(result)) {}

  absl::StatusOr<SearchResult> Advance(Effort effort) override {
    stats_.effort += effort;
    return result_;
  }
  void SetThreads(int /*threads*/) override {}
  absl::Status HandOver(SearchTransport& /*transport*/) override { return absl::OkStatus(); }
  const SearchStats& stats() const override { return stats_; }

 private:
  absl::StatusOr<SearchResult> result_;
  SearchStats stats_;
};

TEST(Solve, GivesNoMovesWhenTheStartIsTheEnd) {
  const Board board = Draw({"#.#"});
  EXPECT_THAT(MovesOf(Solve({board, board}, {}, {})), testing::IsEmpty());
}

TEST(Solve, JoinsThePartsInTheWholeBoardsCoordinates) {
  const Puzzle puzzle = {Draw({"#.#...",  //
                               "...#.#",  //
                               "...#.."}),
                         Draw({"##....",  //
                               "....##",  //
                               "...#.."})};
  EXPECT_EQ(FormatMoves(MovesOf(Solve(puzzle, {}, {}))), "2 0 W\n3 1 E\n");
}

TEST(Solve, MarksAnImpossiblePartInTheWholeBoardsCoordinates) {
  const Puzzle puzzle = {Draw({"#.#.....",  //
                               "...#..##"}),
                         Draw({"##......",  //
                               "...#.#.#"})};
  const Refutation why = std::get<Impossible>(Solve(puzzle, {}, {}).verdict).why;
  EXPECT_THAT(why.cells, AllOf(testing::Not(testing::IsEmpty()), Each(Field(&Cell::x, Ge(3)))));
}

TEST(Solve, RepeatsWithOneSeedAndOneThread) {
  const Puzzle puzzle = WalkedPuzzle(16, 16, 76, 200);
  const Moves moves = MovesOf(Solve(puzzle, {.seed = 5}, {}));
  EXPECT_EQ(MovesOf(Solve(puzzle, {.seed = 5}, {})), moves);
  EXPECT_NE(MovesOf(Solve(puzzle, {.seed = 6}, {})), moves);
}

TEST(Solve, SharesOutTheAnnealersThatOneSolverWouldRun) {
  const Puzzle puzzle = WalkedPuzzle(16, 16, 76, 200);
  for (uint64_t seed = 0; seed < 6; ++seed) {
    const auto moves_of = [&](Share share) {
      return MovesOf(
          Solve(puzzle, {.engine = EngineChoice::kAnneal, .seed = seed, .share = share}, {}));
    };
    EXPECT_THAT(moves_of({0, 1}), testing::AnyOf(moves_of({0, 2}), moves_of({1, 2})));
  }
}

TEST(Solve, WidensItsLimitsOnlyWhenTheCheapStepsFail) {
  int widenings = 0;
  const SolveOptions options = {.widen_limits = [&](Limits& limits) {
    ++widenings;
    limits.threads = 4;
  }};
  Solve(ExamplePuzzle(), options, {});
  EXPECT_EQ(widenings, 0);
  const Outcome outcome = Solve(WalkedPuzzle(16, 16, 76, 200), options, {});
  EXPECT_EQ(widenings, 1);
  EXPECT_THAT(outcome.stats, Contains(Field(&EngineStats::answered, true)));
}

TEST(Solve, GivesUpAtTheDeadlineAndOnRequest) {
  const Puzzle puzzle = WalkedPuzzle(16, 16, 76, 200);
  EXPECT_TRUE(absl::IsDeadlineExceeded(WhyNot(Solve(puzzle, {}, {.deadline = absl::UnixEpoch()}))));
  const std::stop_source stop;
  const SolveOptions options = {.widen_limits = [&](Limits& /*limits*/) { stop.request_stop(); }};
  EXPECT_TRUE(
      absl::IsCancelled(WhyNot(Solve(puzzle, options, {.threads = 2, .stop = stop.get_token()}))));
}

TEST(Solve, GivesUpAndReturnsItsMemoryWhenNoEngineFits) {
  MemoryBudget budget(5000);
  EXPECT_TRUE(absl::IsResourceExhausted(
      WhyNot(Solve(WalkedPuzzle(40, 40, 480, 400), {}, {.threads = 2, .memory = &budget}))));
  EXPECT_EQ(budget.used(), 0U);
}

TEST(Solve, GoesOnWhenOneEngineRunsOutOfMemory) {
  int searches = 0;
  SolveOptions options;
  options.create_search = [&](const SearchSpec& /*spec*/,
                              const Limits& /*limits*/) -> std::unique_ptr<Search> {
    ++searches;
    throw std::bad_alloc();
  };
  EXPECT_FALSE(MovesOf(Solve(WalkedPuzzle(16, 16, 36, 150), options, {})).empty());
  EXPECT_GT(searches, 0);
}

TEST(Solve, GivesUpOnTheFewestMovesAsSoonAsTheSearchDoes) {
  const Outcome outcome = Solve(WalkedPuzzle(300, 300, 27'000, 5), {.shortest = true}, {});
  EXPECT_TRUE(absl::IsResourceExhausted(WhyNot(outcome)));
  EXPECT_THAT(outcome.stats, Each(Field(&EngineStats::engine, "search")));
}

TEST(Solve, SaysWhenTheSearchIsFullButNotWhenItDeclines) {
  for (const bool declines : {false, true}) {
    int notices = 0;
    SolveOptions options = {.on_notice = [&](const std::string& /*notice*/) { ++notices; }};
    options.create_search =
        [&](const SearchSpec& /*spec*/,
            const Limits& /*limits*/) -> absl::StatusOr<std::unique_ptr<Search>> {
      if (declines) return absl::ResourceExhaustedError("too big");
      return std::make_unique<ScriptedSearch>(absl::ResourceExhaustedError("full"));
    };
    EXPECT_FALSE(MovesOf(Solve(WalkedPuzzle(16, 16, 36, 150), options, {})).empty());
    EXPECT_EQ(notices, declines ? 0 : 1);
  }
}

TEST(Solve, NeverPassesOnMovesThatFailTheirReplay) {
  SolveOptions options = {.engine = EngineChoice::kSearch};
  options.create_search = [](const SearchSpec& /*spec*/, const Limits& /*limits*/) {
    return std::make_unique<ScriptedSearch>(FoundMoves{{{{0, 0}, Direction::kEast}}});
  };
  EXPECT_TRUE(absl::IsInternal(WhyNot(Solve(ExamplePuzzle(), options, {}))));
}

}  // namespace
}  // namespace ice
