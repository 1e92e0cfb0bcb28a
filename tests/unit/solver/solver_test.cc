#include "common/solver/solver.h"

#include <atomic>
#include <new>

#include "absl/time/clock.h"
#include "cli/explain/explain.h"
#include "common/board/rules.h"
#include "common/solver/engine.h"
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

// A whole engine: it tries every single move.
class OneMoveEngine : public Engine {
 public:
  explicit OneMoveEngine(const EngineContext& context) : puzzle_(context.puzzle()) {}

  Turn Advance(Effort /*effort*/, int /*threads*/) override {
    for (const Cell bit : puzzle_.start.Bits()) {
      for (const Direction direction : kDirections) {
        const Moves moves = {{bit, direction}};
        if (Replay(puzzle_, moves).ok()) return {1, Solved{moves}};
      }
    }
    return {1, GaveUp(GaveUp::Reason::kInconclusive, absl::ResourceExhaustedError("needs more"))};
  }

  std::string Describe() const override { return "single moves"; }

 private:
  const Puzzle& puzzle_;
};

// Comes to a given verdict in its first turn.
class ScriptedEngine : public Engine {
 public:
  explicit ScriptedEngine(Verdict verdict) : verdict_(std::move(verdict)) {}

  Turn Advance(Effort effort, int /*threads*/) override { return {effort, verdict_}; }
  std::string Describe() const override { return ""; }

 private:
  Verdict verdict_;
};

EngineSpec Scripted(const Verdict& verdict) {
  return {.name = "script",
          .concludes = Concludes::kEither,
          .exhaustive = true,
          .make = [verdict](const auto&) { return std::make_unique<ScriptedEngine>(verdict); }};
}

// Gives up once it has been given `patience` in all.
class IdleEngine : public Engine {
 public:
  explicit IdleEngine(Effort patience) : patience_(patience) {}

  Turn Advance(Effort effort, int /*threads*/) override {
    patience_ -= effort;
    if (patience_ > 0) return {effort};
    return {effort, GaveUp(GaveUp::Reason::kInconclusive, absl::ResourceExhaustedError("bored"))};
  }

  std::string Describe() const override { return ""; }

 private:
  Effort patience_;
};

EngineSet BesideAnnealing(const EngineSpec& engine) {
  return {engine, ParseEngines("anneal")->front()};
}

TEST(EngineTable, TakesANewEngineAsOneRow) {
  const EngineSpec row = {.name = "one", .make = MakeEngine<OneMoveEngine>};
  const Outcome outcome = Solve({Draw({"#..#"}), Draw({"..##"})}, {.engines = {row}}, {});
  EXPECT_EQ(FormatMoves(MovesOf(outcome)), "0 0 E\n");
  EXPECT_THAT(outcome.stats, testing::ElementsAre(Field(&EngineStats::engine, "one")));

  const Puzzle longer = WalkedPuzzle(16, 16, 36, 150);
  EXPECT_EQ(std::get<GaveUp>(Solve(longer, {.engines = {row}}, {}).verdict).reason,
            GaveUp::Reason::kInconclusive);
  EXPECT_GT(MovesOf(Solve(longer, {.engines = BesideAnnealing(row)}, {})).size(), 1U);
}

TEST(EngineTable, MakesAnEngineThatDeclinesThePuzzleOnlyWhenItIsAlone) {
  int made = 0;
  const EngineSpec row = {.name = "one",
                          .suits = [](const Blackboard& board) { return board.differences() == 2; },
                          .make =
                              [&made](const EngineContext& context) {
                                ++made;
                                return std::make_unique<OneMoveEngine>(context);
                              }};
  const Puzzle puzzle = WalkedPuzzle(16, 16, 36, 150);
  EXPECT_FALSE(MovesOf(Solve(puzzle, {.engines = BesideAnnealing(row)}, {})).empty());
  EXPECT_EQ(made, 0);
  Solve(puzzle, {.engines = {row}}, {});
  EXPECT_EQ(made, 1);
}

TEST(EngineTable, IsChosenFromByName) {
  EXPECT_EQ(NamesOf(*ParseEngines("SAT,anneal")), "anneal,sat");
  EXPECT_EQ(NamesOf(*ParseEngines("auto")), NamesOf(AllEngines()));
  for (const char* names : {"", "magic", "sat,", "auto,sat"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(ParseEngines(names).status())) << names;
  }
}

TEST(Solve, LeavesAnEngineWithoutASeedToTheFirstSolver) {
  const SolveOptions options = {.engines = {Scripted(Impossible{})}, .share = {1, 2}};
  const Outcome outcome = Solve(ExamplePuzzle(), options, {});
  EXPECT_TRUE(std::holds_alternative<GaveUp>(outcome.verdict));
  EXPECT_THAT(outcome.stats, testing::IsEmpty());
}

TEST(Solve, BlamesTheMemoryRatherThanAnEngineThatDeclined) {
  EngineSpec planner = Scripted(GaveUp{absl::ResourceExhaustedError("full")});
  planner.exhaustive = false;
  const EngineSet engines = {planner, Scripted(GaveUp{TooBigError("too many bits")})};
  EXPECT_EQ(WhyNot(Solve(ExamplePuzzle(), {.engines = engines}, {})).message(), "full");
}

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

TEST(Solve, RunsOneEngineForEqualParts) {
  int made = 0;
  const EngineSpec row = {.name = "one", .make = [&made](const EngineContext& context) {
                            ++made;
                            return std::make_unique<OneMoveEngine>(context);
                          }};
  const Puzzle puzzle = {Draw({"#.#...", "...#.#"}), Draw({"##....", "...##."})};
  EXPECT_EQ(FormatMoves(MovesOf(Solve(puzzle, {.engines = {row}}, {}))), "2 0 W\n5 1 W\n");
  EXPECT_EQ(made, 1);
}

TEST(Solve, MarksAnImpossiblePartInTheWholeBoardsCoordinates) {
  const Puzzle puzzle = {Draw({"#.#.....",  //
                               "...#..##"}),
                         Draw({"##......",  //
                               "...#.#.#"})};
  const Refutation why = std::get<Impossible>(Solve(puzzle, {}, {}).verdict).why;
  EXPECT_THAT(ReasonFor(why).cells,
              AllOf(testing::Not(testing::IsEmpty()), Each(Field(&Cell::x, Ge(3)))));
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
          Solve(puzzle, {.engines = *ParseEngines("anneal"), .seed = seed, .share = share}, {}));
    };
    EXPECT_THAT(moves_of({0, 1}), testing::AnyOf(moves_of({0, 2}), moves_of({1, 2})));
  }
}

TEST(Solve, WidensItsLimitsOnlyWhenTheCheapStepsFail) {
  int widenings = 0;
  const SolveOptions options = {.widen = [&] {
    ++widenings;
    return 4;
  }};
  Solve(ExamplePuzzle(), options, {});
  EXPECT_EQ(widenings, 0);
  const Outcome outcome = Solve(WalkedPuzzle(16, 16, 76, 200), options, {});
  EXPECT_EQ(widenings, 1);
  EXPECT_THAT(outcome.stats, Contains(Field(&EngineStats::answered, true)));
}

TEST(Solve, KeepsAPlannersWorkButRemakesTheSearchWhenItsLimitsWiden) {
  const auto limits_seen_by = [](bool exhaustive) {
    MemoryBudget budget(1 << 20);
    std::vector<size_t> seen;
    const EngineSpec row = {
        .name = "idle", .exhaustive = exhaustive, .make = [&](const EngineContext& context) {
          seen.push_back(context.limits.memory->limit());
          return std::make_unique<IdleEngine>(2'000);
        }};
    const SolveOptions options = {.engines = {row}, .widen = [&] {
                                    budget.SetLimit(2 << 20);
                                    return 2;
                                  }};
    Solve(ExamplePuzzle(), options, {.memory = &budget});
    return seen;
  };
  EXPECT_THAT(limits_seen_by(/*exhaustive=*/false), testing::ElementsAre(1 << 20));
  EXPECT_THAT(limits_seen_by(/*exhaustive=*/true), testing::ElementsAre(1 << 20, 2 << 20));
}

// A planner that counts its copies in `made`. Each gives up after `patience`.
EngineSpec CountedPlanner(std::atomic<int>& made, Effort patience, bool cooperating) {
  return {.name = "idle",
          .copies = Copies::kOnePerThread,
          .cooperates = [=](const Blackboard& /*board*/) { return cooperating; },
          .make =
              [&made, patience](const EngineContext& /*context*/) {
                ++made;
                return std::make_unique<IdleEngine>(patience);
              }};
}

int CopiesMade(Effort patience, bool cooperating) {
  std::atomic<int> made = 0;
  Solve(ExamplePuzzle(), {.engines = {CountedPlanner(made, patience, cooperating)}},
        {.threads = 64});
  return made;
}

TEST(Solve, AddsRacingCopiesOnlyAsAPuzzleProvesHard) {
  EXPECT_EQ(CopiesMade(10'000, /*cooperating=*/false), 2);
  EXPECT_GT(CopiesMade(500'000, /*cooperating=*/false), 4);
}

TEST(Solve, StartsCooperatingCopiesOnEveryThreadAtOnce) {
  EXPECT_EQ(CopiesMade(1'000, /*cooperating=*/true), 64);
}

TEST(Solve, GivesItsThreadsToOnlyOneEngineThatCooperates) {
  std::atomic<int> light = 0;
  std::atomic<int> heavy = 0;
  EngineSet engines = {CountedPlanner(light, 1'000, /*cooperating=*/true),
                       CountedPlanner(heavy, 1'000, /*cooperating=*/true)};
  engines.back().big_pace = {.weight = 2};
  Solve(ExamplePuzzle(), {.engines = engines}, {.threads = 64});
  EXPECT_EQ(light, 1);
  EXPECT_EQ(heavy, 64);
}

TEST(Solve, KeepsAnEnginesDelayBesideCopiesThatCooperate) {
  // Half of the copies leave at once, so threads are free.
  const EngineSpec shared = {
      .name = "shared",
      .copies = Copies::kOnePerThread,
      .cooperates = [](const Blackboard& /*board*/) { return true; },
      .make =
          [](const EngineContext& context) {
            return std::make_unique<IdleEngine>(context.copy < 4 ? 20'000 : 1);
          }};
  std::atomic<int> turns = 0;
  int turns_before_late = 0;
  const EngineSpec late = {.name = "late",
                           .small_pace = {.delay = 1'000'000},
                           .make = [&](const EngineContext& /*context*/) {
                             turns_before_late = turns;
                             return std::make_unique<IdleEngine>(1);
                           }};
  const auto slow_turn = [&](absl::FunctionRef<void()> turn) {
    turn();
    absl::SleepFor(absl::Milliseconds(1));
    ++turns;
  };
  Solve(ExamplePuzzle(), {.engines = {shared, late}, .run_turn = slow_turn}, {.threads = 8});
  EXPECT_GT(turns_before_late, turns / 3);
}

TEST(Solve, SaysOnceThatAPuzzleIsNotEasy) {
  const auto calls_within = [](Effort effort) {
    int calls = 0;
    const EngineSpec row = {.name = "idle", .make = [effort](const EngineContext& /*context*/) {
                              return std::make_unique<IdleEngine>(effort);
                            }};
    Solve(ExamplePuzzle(), {.engines = {row}, .on_not_easy = [&] { ++calls; }}, {});
    return calls;
  };
  EXPECT_EQ(calls_within(2'000), 0);
  EXPECT_EQ(calls_within(50'000), 1);
}

TEST(Solve, GivesUpAtTheDeadlineAndOnRequest) {
  const Puzzle puzzle = WalkedPuzzle(16, 16, 76, 200);
  EXPECT_TRUE(absl::IsDeadlineExceeded(WhyNot(Solve(puzzle, {}, {.deadline = absl::UnixEpoch()}))));
  const std::stop_source stop;
  const SolveOptions options = {.widen = [&] {
    stop.request_stop();
    return 2;
  }};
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
  int attempts = 0;
  const EngineSpec greedy = {.name = "greedy", .make = [&](const auto&) -> std::unique_ptr<Engine> {
                               ++attempts;
                               throw std::bad_alloc();
                             }};
  const SolveOptions options = {.engines = BesideAnnealing(greedy)};
  EXPECT_FALSE(MovesOf(Solve(WalkedPuzzle(16, 16, 36, 150), options, {})).empty());
  EXPECT_GT(attempts, 0);
}

TEST(Solve, GivesUpOnTheFewestMovesAsSoonAsTheSearchDoes) {
  const Outcome outcome = Solve(WalkedPuzzle(300, 300, 27'000, 5), {.shortest = true}, {});
  EXPECT_TRUE(absl::IsResourceExhausted(WhyNot(outcome)));
  EXPECT_THAT(outcome.stats, Each(Field(&EngineStats::engine, "search")));
}

TEST(Solve, SaysWhenTheSearchIsFullButNotWhenItDeclines) {
  for (const bool declines : {false, true}) {
    int notices = 0;
    const GaveUp gave_up = declines ? TooBigError("too big") : absl::ResourceExhaustedError("full");
    const SolveOptions options = {.engines = BesideAnnealing(Scripted(gave_up)),
                                  .on_notice = [&](const std::string& /*notice*/) { ++notices; }};
    EXPECT_FALSE(MovesOf(Solve(WalkedPuzzle(16, 16, 36, 150), options, {})).empty());
    EXPECT_EQ(notices, declines ? 0 : 1);
  }
}

TEST(Solve, NeverPassesOnMovesThatFailTheirReplay) {
  const SolveOptions options = {.engines = {Scripted(Solved{{{{0, 0}, Direction::kEast}}})}};
  EXPECT_TRUE(absl::IsInternal(WhyNot(Solve(ExamplePuzzle(), options, {}))));
}

}  // namespace
}  // namespace ice
