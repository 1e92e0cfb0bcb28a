// Puzzles of many parts, and stages: their order, their memory, and what a checkpoint keeps of
// them.

#include <gmock/gmock.h>

#include <vector>

#include "common/board/rules.h"
#include "common/search/driver/checkpoint_store.h"
#include "common/solver/finished_work.h"
#include "common/solver/stage.h"
#include "tests/support/boards.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

// Rows of two bits, each of another length and each solved by one move.
Puzzle RowsOfOneMove(int count) {
  std::vector<Puzzle> rows(count);
  for (int i = 0; i < count; ++i) {
    const std::string gap(i + 1, '.');
    rows[i] = {Draw({"#" + gap + "#"}), Draw({gap + "##"})};
  }
  return AlongADiagonal(rows);
}

// Solves such a row after a fixed effort, if it can hold some memory meanwhile.
class PloddingEngine : public Engine {
 public:
  static constexpr Effort kEffort = 20'000;
  static constexpr size_t kBytes = 1 << 20;

  PloddingEngine(const EngineContext& context, std::function<void(Effort)> on_work)
      : memory_(*context.limits.memory), on_work_(std::move(on_work)) {}

  Turn Advance(Effort effort, int /*threads*/) override {
    if (!memory_.Resize(kBytes)) return {0, absl::ResourceExhaustedError("full")};
    on_work_(effort);
    spent_ += effort;
    if (spent_ < kEffort) return {effort};
    return {effort, Solved{{{{0, 0}, Direction::kEast}}}};
  }

  std::string Describe() const override { return ""; }

 private:
  MemoryClaim memory_;
  const std::function<void(Effort)> on_work_;
  Effort spent_ = 0;
};

EngineSet Plodding(const std::function<void(Effort)>& on_work = [](Effort /*effort*/) {}) {
  return {{.name = "plod", .make = [on_work](const EngineContext& context) {
             return std::make_unique<PloddingEngine>(context, on_work);
           }}};
}

class FinishedWork : public testing::Test {
 protected:
  std::unique_ptr<CheckpointStore> Open(const Puzzle& puzzle) const {
    return CheckpointStore::Open({folder_.path()}, SearchGoal::kAnyMoves, puzzle).value();
  }

  const ScratchFolder folder_;
};

TEST_F(FinishedWork, LetsAJobEndThatIsAlwaysStoppedAfterTwoFifthsOfItsEffort) {
  constexpr int kParts = 12;
  const Puzzle puzzle = RowsOfOneMove(kParts);
  Verdict verdict = GaveUp();
  int runs = 0;
  for (; runs < kParts && !StatusOf(verdict).ok(); ++runs) {
    const auto store = Open(puzzle);
    Effort left = PloddingEngine::kEffort * kParts * 2 / 5;
    const auto stop_in_time = [&](Effort effort) {
      left -= effort;
      if (left <= 0) store->Interrupt();
    };
    const SolveOptions options = {.engines = Plodding(stop_in_time),
                                  .storage = {.snapshots = store.get()}};
    verdict = Solve(puzzle, options, {.stop = store->interruption()}).verdict;
  }
  EXPECT_TRUE(std::holds_alternative<Solved>(verdict));
  EXPECT_EQ(runs, 4);
}

TEST_F(FinishedWork, IsRecalledOnlyIfItSolvesThePuzzleForTheSameGoal) {
  const Puzzle puzzle = RowsOfOneMove(1);
  const auto store = Open(puzzle);
  const SolveOptions options = {.storage = {.snapshots = store.get()}};
  RememberMoves(options, puzzle, {{{2, 0}, Direction::kWest}});
  EXPECT_EQ(RecallMoves(options, puzzle), std::nullopt);
  const Moves moves = {{{0, 0}, Direction::kEast}};
  RememberMoves(options, puzzle, moves);
  EXPECT_EQ(RecallMoves(options, puzzle), moves);
  EXPECT_EQ(RecallMoves({.shortest = true, .storage = options.storage}, puzzle), std::nullopt);
}

TEST_F(FinishedWork, SparesAStageItsSecondSolving) {
  const Puzzle puzzle = RowsOfOneMove(1);
  const auto store = Open(puzzle);
  int turns = 0;
  const EngineSet plodding = Plodding([&turns](Effort /*effort*/) { ++turns; });
  const EngineSpec staged = {.name = "staged", .make = [&](const EngineContext& context) {
                               return std::make_unique<Stage>(context, context.puzzle(), plodding);
                             }};
  const SolveOptions options = {.engines = {staged}, .storage = {.snapshots = store.get()}};
  EXPECT_TRUE(std::holds_alternative<Solved>(Solve(puzzle, options, {}).verdict));
  EXPECT_GT(std::exchange(turns, 0), 1);
  EXPECT_TRUE(std::holds_alternative<Solved>(Solve(puzzle, options, {}).verdict));
  EXPECT_EQ(turns, 0);
}

TEST(ManyParts, ThatDoNotFitSideBySideAreSolvedInTurn) {
  MemoryBudget memory(3 * PloddingEngine::kBytes);
  const Outcome outcome = Solve(RowsOfOneMove(9), {.engines = Plodding()}, {.memory = &memory});
  EXPECT_EQ(StatusOf(outcome.verdict), absl::OkStatus());
  EXPECT_EQ(memory.used(), 0U);
}

TEST(ManyParts, CountTheirMovesTogetherAgainstTheMemoryLimit) {
  const auto line = [](int bits) {
    std::string spread;
    for (int i = 0; i < bits; ++i) spread += "#.";
    const std::string packed(bits, '#');
    return Puzzle{Draw({spread + packed}),
                  Draw({packed + std::string(spread.rbegin(), spread.rend())})};
  };
  const auto status_within_two_mib = [](const std::vector<Puzzle>& parts) {
    MemoryBudget memory(2 << 20);
    return StatusOf(Solve(AlongADiagonal(parts), {}, {.memory = &memory}).verdict);
  };
  EXPECT_EQ(status_within_two_mib({line(100)}), absl::OkStatus());
  std::vector<Puzzle> unequal;
  for (int bits = 90; bits <= 100; ++bits) unequal.push_back(line(bits));
  EXPECT_TRUE(absl::IsResourceExhausted(status_within_two_mib(unequal)));
  EXPECT_TRUE(absl::IsResourceExhausted(status_within_two_mib(std::vector(11, line(100)))));
}

}  // namespace
}  // namespace ice
