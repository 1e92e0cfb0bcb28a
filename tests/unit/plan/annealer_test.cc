#include "common/plan/anneal/annealer.h"

#include <atomic>
#include <cmath>
#include <deque>

#include "common/base/threads.h"
#include "common/board/rules.h"
#include "common/proof/find/hull.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

constexpr Effort kAmpleAnnealing = 3'000'000;

// Runs an annealer in turns of `turn`. Nothing when it finds no moves.
std::optional<Moves> Anneal(const Puzzle& puzzle, const AnnealSettings& settings,
                            Effort turn = kAmpleAnnealing) {
  const Board hull = Hull(puzzle.start);
  Annealer annealer(*SharedTickDraft::Create(puzzle, hull, settings, DraftLayout::kWhole,
                                             MemoryBudget::Unlimited()),
                    1);
  std::optional<Moves> moves;
  while (!moves && annealer.effort() < kAmpleAnnealing) moves = *annealer.Advance(turn);
  return moves;
}

TEST(Annealer, SolvesWalksOfAwkwardShapesInEveryStyle) {
  for (const AnnealSettings& style : kAnnealStyles) {
    for (const Puzzle& puzzle :
         {WalkedPuzzle(1, 40, 12, 5), WalkedPuzzle(130, 3, 120, 40), WalkedPuzzle(20, 20, 120, 100),
          WalkedPuzzle(700, 500, 9000, 30)}) {
      const std::optional<Moves> moves = Anneal(puzzle, style);
      ASSERT_TRUE(moves);
      EXPECT_TRUE(Replay(puzzle, *moves).ok());
    }
  }
}

TEST(Annealer, FillsTheLastHolesOfASolidDisc) {
  Board disc(32, 32);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      if (std::hypot(x - 15.5, y - 15.5) <= 14) disc.Set({x, y});
    }
  }
  Random random(1);
  const Puzzle puzzle = {RandomBoard(32, 32, disc.CountBits(), random), disc};
  const std::optional<Moves> moves = Anneal(puzzle, kAnnealStyles[1]);
  ASSERT_TRUE(moves);
  EXPECT_TRUE(Replay(puzzle, *moves).ok());
}

TEST(Annealer, GivesTheSameMovesHoweverItIsPaused) {
  const Puzzle puzzle = WalkedPuzzle(12, 12, 40, 30);
  const std::optional<Moves> moves = Anneal(puzzle, {});
  ASSERT_TRUE(moves);
  EXPECT_EQ(Anneal(puzzle, {}, 7), moves);
}

TEST(Annealer, SharesADraftWithOthersOnOtherThreads) {
  const Puzzle puzzle = WalkedPuzzle(400, 70, 11'000, 700);
  const Board hull = Hull(puzzle.start);
  const auto draft = *SharedTickDraft::Create(puzzle, hull, kAnnealStyles[1], DraftLayout::kSplit,
                                              MemoryBudget::Unlimited());
  std::atomic<uint64_t> seeds = 0;
  std::atomic<int> solutions = 0;
  const auto anneal = [&] {
    Annealer annealer(draft, ++seeds);
    while (solutions == 0 && annealer.effort() < 10 * kAmpleAnnealing) {
      if (const std::optional<Moves> moves = *annealer.Advance(500)) {
        EXPECT_TRUE(Replay(puzzle, *moves).ok());
        ++solutions;
      }
    }
  };
  {
    ThreadGroup others;
    others.GrowTo(2, anneal);
    anneal();
  }
  EXPECT_EQ(solutions, 1);
}

// The annealers take turns on one thread, so that the effort is the same in every run.
TEST(Annealer, NeedsLittleMoreEffortWhenManyShareANarrowDraft) {
  const Puzzle puzzle = WalkedPuzzle(24, 900, 4'000, 1'000);
  const Board hull = Hull(puzzle.start);
  const auto effort_of = [&](int count) {
    const auto draft =
        *SharedTickDraft::Create(puzzle, hull, {}, DraftLayout::kSplit, MemoryBudget::Unlimited());
    std::deque<Annealer> annealers;
    for (int seed = 0; seed < count; ++seed) annealers.emplace_back(draft, seed);
    Effort effort = 0;
    for (int turn = 0; effort < kAmpleAnnealing; ++turn) {
      Annealer& annealer = annealers[turn % count];
      effort -= annealer.effort();
      const bool solved = annealer.Advance(100)->has_value();
      effort += annealer.effort();
      if (solved) break;
    }
    return effort;
  };
  EXPECT_LT(effort_of(16), 3 * effort_of(1));
}

TEST(Annealer, TellsTheOthersWhenItLeavesADraft) {
  const Puzzle puzzle = ExamplePuzzle();
  const Board hull = Hull(puzzle.start);
  const auto draft =
      *SharedTickDraft::Create(puzzle, hull, {}, DraftLayout::kSplit, MemoryBudget::Unlimited());
  std::optional<Annealer> annealer(std::in_place, draft, 1);
  EXPECT_FALSE(draft->abandoned());
  annealer.reset();
  EXPECT_TRUE(draft->abandoned());
}

TEST(Annealer, GivesUpWhenItOutgrowsItsBudget) {
  const Puzzle puzzle = WalkedPuzzle(200, 200, 12'000, 6000);
  const Board hull = Hull(puzzle.start);
  MemoryBudget small(600'000);
  EXPECT_TRUE(absl::IsResourceExhausted(
      SharedTickDraft::Create(puzzle, hull, {}, DraftLayout::kSplit, small).status()));
  Annealer annealer(*SharedTickDraft::Create(puzzle, hull, {}, DraftLayout::kWhole, small), 1);
  EXPECT_TRUE(absl::IsResourceExhausted(annealer.Advance(kAmpleAnnealing).status()));
}

}  // namespace
}  // namespace ice
