#include "common/plan/route/router.h"

#include <atomic>

#include "common/base/threads.h"
#include "common/board/rules.h"
#include "common/plan/draft/for_each_cell.h"
#include "common/plan/frame.h"
#include "common/proof/find/hull.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

constexpr Effort kAmpleRouting = 3'000'000;

// Runs a router in turns of `turn`, and checks its moves. Nothing when it finds none.
std::optional<Moves> Route(const Puzzle& puzzle, const Board& still, const RouteSettings& settings,
                           Effort turn = kAmpleRouting) {
  const Board hull = Hull(puzzle.start);
  const Limits limits;
  Router router(*SharedMomentDraft::Create(puzzle, hull, still, settings, DraftLayout::kWhole,
                                           *limits.memory),
                1, limits);
  std::optional<Moves> moves;
  while (!moves && router.effort() < kAmpleRouting) moves = *router.Advance(turn);
  EXPECT_TRUE(!moves || Replay(puzzle, *moves).ok()) << puzzle;
  return moves;
}

std::optional<Moves> Route(const Puzzle& puzzle) { return Route(puzzle, FrameOf(puzzle), {}); }

std::optional<Moves> Journey(const Puzzle& puzzle) {
  return Route(puzzle, puzzle.start & puzzle.end, kJourneySettings);
}

// Walls around a corridor that goes down and right by turns. The bits file through it.
Puzzle Staircase(int steps, int bits) {
  const int side = 2 * steps + 3;
  Board walls(side + bits, side);
  ForEachCell({0, 0, walls.width(), side}, [&](Cell cell) { walls.Set(cell); });
  for (int step = 0; step < steps; ++step) {
    const Cell corner = {bits + 2 * step, 1 + 2 * step};
    for (const Cell offset : {Cell{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}})
      walls.Clear(corner + offset);
  }
  for (int x = 1; x < bits; ++x) walls.Clear({x, 1});
  Puzzle puzzle = {walls, walls};
  for (int i = 0; i < bits; ++i) {
    puzzle.start.Set({1 + i, 1});
    puzzle.end.Set({bits + 2 * steps, side - 2 - i});
  }
  return puzzle;
}

TEST(Router, FollowsACorridorOfAnyNumberOfTurns) {
  const std::optional<Moves> moves = Journey(Staircase(150, 1));
  ASSERT_TRUE(moves);
  EXPECT_EQ(moves->size(), 300U);
}

TEST(Router, NeverTakesALoneTravellerForItsOwnBlocker) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Board start = RandomBoard(16, 16, 60, random);
    Puzzle puzzle = {start, start};
    Cell bit = start.Bits()[30];
    for (int i = 0; i < 40; ++i) {
      bit = MakeMove(puzzle.end, {bit, kDirections[random.Below(4)]}).value_or(bit);
    }
    const Board hull = Hull(start);
    const Limits limits;
    Router router(*SharedMomentDraft::Create(puzzle, hull, start & puzzle.end, kJourneySettings,
                                             DraftLayout::kWhole, *limits.memory),
                  trial, limits);
    ASSERT_TRUE(*router.Advance(kAmpleRouting));
    ASSERT_LE(router.tries(), 1) << puzzle;
  }
}

TEST(Router, SendsSeveralBitsDownOneCorridor) { EXPECT_TRUE(Journey(Staircase(40, 3))); }

TEST(Router, PlacesOneBitAsAnothersBlocker) {
  EXPECT_TRUE(Journey({Draw({"#######", "##....#", "#.....#", "#.....#", "##....#", "#######"}),
                       Draw({"#######", "#.....#", "#.....#", "#.....#", "#...###", "#######"})}));
}

TEST(Router, BuildsOutOntoOpenIce) {
  EXPECT_TRUE(Route({Draw({"############",  //
                           "#######....#",  //
                           "#..........#",  //
                           "#..........#",  //
                           "#..........#",  //
                           "#..........#",  //
                           "#..........#",  //
                           "#..........#",  //
                           "############"}),
                     Draw({"############",  //
                           "####.......#",  //
                           "#..........#",  //
                           "#.....#....#",  //
                           "#......#...#",  //
                           "#....#.....#",  //
                           "#..........#",  //
                           "#..........#",  //
                           "############"})}));
}

TEST(Router, SolvesWalksOfAwkwardShapes) {
  for (const Puzzle& puzzle : {WalkedPuzzle(1, 40, 12, 5), WalkedPuzzle(130, 3, 120, 40),
                               WalkedPuzzle(30, 30, 50, 500), WalkedPuzzle(700, 500, 9000, 30)}) {
    EXPECT_TRUE(Route(puzzle));
  }
}

TEST(Router, SolvesALongWalkOnALongStrip) { EXPECT_TRUE(Route(WalkedPuzzle(600, 4, 720, 4'000))); }

TEST(Router, FreesTheLastFlawsOfANarrowStripWithoutStartingOver) {
  for (const int length : {400, 500, 600, 700}) {
    EXPECT_TRUE(Route(WalkedPuzzle(length, 3, length, 4 * length))) << length;
  }
}

TEST(Router, SolvesAWalkOnABareBoard) {
  const Puzzle puzzle = WalkedPuzzle(100, 100, 150, 1'500);
  EXPECT_TRUE(Route(puzzle, FrameOf(puzzle), kBareSettings));
}

TEST(Router, GivesTheSameMovesHoweverItIsPaused) {
  const Puzzle puzzle = WalkedPuzzle(12, 12, 25, 60);
  const std::optional<Moves> moves = Route(puzzle);
  ASSERT_TRUE(moves);
  EXPECT_EQ(Route(puzzle, FrameOf(puzzle), {}, 7), moves);
}

TEST(Router, SharesADraftWithOthersOnOtherThreads) {
  for (const Puzzle& puzzle :
       {WalkedPuzzle(400, 70, 11'000, 1'500), WalkedPuzzle(7, 1500, 3'000, 800)}) {
    const Board hull = Hull(puzzle.start);
    const Limits limits;
    const auto draft = *SharedMomentDraft::Create(puzzle, hull, FrameOf(puzzle), {},
                                                  DraftLayout::kSplit, *limits.memory);
    std::atomic<uint64_t> seeds = 0;
    std::atomic<int> solutions = 0;
    const auto route = [&] {
      Router router(draft, ++seeds, limits);
      while (solutions == 0 && router.effort() < 10 * kAmpleRouting) {
        if (const std::optional<Moves> moves = *router.Advance(500)) {
          EXPECT_TRUE(Replay(puzzle, *moves).ok());
          ++solutions;
        }
      }
    };
    {
      ThreadGroup others;
      others.GrowTo(3, route);
      route();
    }
    EXPECT_EQ(solutions, 1);
  }
}

TEST(Router, GivesUpWhenItOutgrowsItsBudget) {
  const Puzzle puzzle = WalkedPuzzle(100, 100, 1000, 6000);
  const Board hull = Hull(puzzle.start);
  const auto status_with = [&](size_t bytes) {
    MemoryBudget budget(bytes);
    const Limits limits = {.memory = &budget};
    const auto draft =
        SharedMomentDraft::Create(puzzle, hull, FrameOf(puzzle), {}, DraftLayout::kWhole, budget);
    return draft.ok() ? Router(*draft, 1, limits).Advance(kAmpleRouting).status() : draft.status();
  };
  EXPECT_TRUE(absl::IsResourceExhausted(status_with(1000)));
  EXPECT_TRUE(absl::IsResourceExhausted(status_with(700'000)));
}

TEST(Remoteness, CountsTheRungsOfScaffolding) {
  const Board board = Draw({"#....#"});
  const Puzzle puzzle = {board, Draw({"....##"})};
  const Board hull = Hull(board);
  Terrain terrain(puzzle, hull, Board(6, 1));
  terrain.LayRow(0);
  Remoteness remoteness(terrain, Remoteness::From::kStart);
  while (remoteness.Refine() > 0) continue;
  const auto at = [&](int x) { return remoteness.At(terrain.layout().SpotOf({x, 0})); };
  EXPECT_EQ(at(5), 0);
  EXPECT_EQ(at(4), 1);
  EXPECT_EQ(at(3), 2);  // Against the bit on 4.
  EXPECT_EQ(at(1), 2);  // That bit, slid back.
  EXPECT_GE(at(2), 3);
}

TEST(Remoteness, FollowsACorridorAroundEveryTurn) {
  constexpr int kSteps = 40;
  const Puzzle puzzle = Staircase(kSteps, 1);
  const Board hull = Hull(puzzle.start);
  Terrain terrain(puzzle, hull, puzzle.start & puzzle.end);
  for (int y = 0; y < hull.height(); ++y) terrain.LayRow(y);
  const auto slides_to = [&](Remoteness::From from, const Board& goal) {
    Remoteness remoteness(terrain, from);
    while (remoteness.Refine() > 0) continue;
    return remoteness.At(terrain.layout().SpotOf(goal.Bits().front()));
  };
  EXPECT_EQ(slides_to(Remoteness::From::kStart, puzzle.end - puzzle.start), 2 * kSteps);
  EXPECT_EQ(slides_to(Remoteness::From::kEnd, puzzle.start - puzzle.end), 2 * kSteps);
}

TEST(Frame, IsTheOutermostLinesThatEndFull) {
  const Puzzle puzzle = {Draw({"####", "#.#.", "#..#"}), Draw({"####", "##..", "#.#."})};
  EXPECT_EQ(FrameOf(puzzle), Draw({"####", "#...", "#..."}));
  EXPECT_EQ(CountFreeBits(puzzle), 2);
}

}  // namespace
}  // namespace ice
