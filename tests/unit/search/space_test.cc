#include "common/search/space/space.h"

#include <gtest/gtest.h>

#include <bit>
#include <set>

#include "common/board/rules.h"
#include "common/search/space/problem.h"
#include "tests/support/boards.h"
#include "tests/unit/search/fixtures.h"

namespace ice {
namespace {

// Every layout that can hold the field, not only the one that a search would choose.
std::vector<std::unique_ptr<PositionSpace>> SpacesFor(const Field& field) {
  std::vector<std::unique_ptr<PositionSpace>> spaces;
  if (field.area() <= kMaxGridCells) spaces.push_back(NewGridSpace(field));
  spaces.push_back(NewBitmapSpace(field));
  spaces.push_back(NewListSpace(field));
  return spaces;
}

Key KeyOf(const PositionSpace& space, const Field& field, const Board& board) {
  return space.Encode((board & field.changeable).Bits());
}

std::multiset<Key> Neighbours(const PositionSpace& space, Side side, const Key& key) {
  std::multiset<Key> neighbours;
  space.NewStepper()->Step(side, key, [&](KeyList keys) {
    EXPECT_TRUE(space.Holds(keys));
    for (; !keys.empty(); keys = keys.subspan(key.size())) {
      neighbours.emplace(keys.begin(), keys.begin() + std::ssize(key));
    }
  });
  return neighbours;
}

TEST(SpaceTest, ForwardStepsAreTheLegalMovesInEveryLayout) {
  Random random(1);
  for (int turn = 0; turn < 240; ++turn) {
    const Board start = AwkwardBoard(turn, random);
    const Board board = Wander(start, random.Below(4), random);
    const Field field(CountSpec(start));
    for (const auto& space : SpacesFor(field)) {
      std::multiset<Key> expected;
      for (const Move move : LegalMoves(board)) {
        Board next = board;
        MakeMove(next, move);
        expected.insert(KeyOf(*space, field, next));
      }
      ASSERT_EQ(Neighbours(*space, Side::kForward, KeyOf(*space, field, board)), expected) << board;
    }
  }
}

TEST(SpaceTest, ForwardAndBackwardStepsAreEachOthersInverse) {
  Random random(2);
  for (int turn = 0; turn < 120; ++turn) {
    const Board start = AwkwardBoard(turn, random);
    const Puzzle puzzle = {start, Wander(start, 5, random)};
    const Field field({.puzzle = puzzle, .pruning = turn < 60 ? nullptr : ProvedPruning(puzzle)});
    for (const auto& space : SpacesFor(field)) {
      for (const Side side : kSides) {
        const Key key = KeyOf(*space, field, side == Side::kForward ? start : puzzle.end);
        for (const Key& neighbour : Neighbours(*space, side, key)) {
          ASSERT_EQ(Neighbours(*space, Other(side), neighbour).count(key), 1) << puzzle;
        }
      }
    }
  }
}

TEST(SpaceTest, ComparisonNamesTheCellsThatDiffer) {
  Random random(3);
  for (int turn = 0; turn < 120; ++turn) {
    const Board start = AwkwardBoard(turn, random);
    const Board later = Wander(start, 6, random);
    const Field field(CountSpec(start));
    Difference difference;
    for (const auto& space : SpacesFor(field)) {
      space->Compare(KeyOf(*space, field, later), KeyOf(*space, field, start), difference);
      ASSERT_EQ(difference.extra, (later - start).Bits());
      ASSERT_EQ(difference.missing, (start - later).Bits());
    }
  }
}

TEST(SpaceTest, HoldsExactlyAsManyKeysAsTheFieldHasPositions) {
  const Field field(CountSpec(Draw({"#.#",  //
                                    "...",  //
                                    "#.."})));
  ASSERT_EQ(field.cells, 5);
  for (const auto& space : SpacesFor(field)) {
    int held = 0;
    for (uint64_t key = 0; key < 1 << 14; ++key) held += space->Holds({&key, 1}) ? 1 : 0;
    EXPECT_EQ(held, 10);  // Three bits on five cells.
  }
}

TEST(SpaceTest, StepsKeepToTheChangeableCellsAndTheListedSlides) {
  const Board start = Draw({"#..#..#"});
  Pruning pruning = {.changeable = Draw({"######."})};
  const auto count_moves = [&](size_t expected) {
    const Field field({.puzzle = {start, start}, .pruning = std::make_shared<Pruning>(pruning)});
    for (const auto& space : SpacesFor(field)) {
      EXPECT_EQ(Neighbours(*space, Side::kForward, KeyOf(*space, field, start)).size(), expected);
    }
  };
  count_moves(3);
  pruning.changeable = Draw({"#.####."});
  count_moves(2);
  pruning.slides = {{Slide{{3, 0}, {1, 0}}, Slide{{3, 0}, {4, 0}}, Slide{{3, 0}, {5, 0}}}};
  count_moves(1);
}

TEST(ProblemTest, ChoosesTheLayoutWithTheFewestWords) {
  const auto words_for = [](int side, int bits) {
    Random random(4);
    Board board = RandomBoard(side, side, bits - 4, random);
    for (const int x : {0, side - 1}) {
      for (const int y : {0, side - 1}) board.Set({x, y});
    }
    return Problem::Create(CountSpec(board), MemoryBudget::Unlimited()).value()->shape().words;
  };
  EXPECT_EQ(words_for(8, 30), 1);
  EXPECT_EQ(words_for(11, 9), 1);
  EXPECT_EQ(words_for(11, 40), 2);
  EXPECT_EQ(words_for(1000, 6), 2);
}

TEST(KeyTest, TheHashIsFixedBecauseHostsMustAgreeOnIt) {
  EXPECT_EQ(HashKey(Key{1}), 0x5692161D100B05E5);
  EXPECT_EQ(HashKey(Key{1, 0}), 0xE220A8397B1DCDAF);
}

TEST(KeyTest, CountsOnesLikeTheStandardLibrary) {
  Random random(5);
  for (int shift = 0; shift < 64; ++shift) {
    for (const uint64_t word : {random.Next() >> shift, ~uint64_t{0} << shift}) {
      ASSERT_EQ(CountOnes(word), std::popcount(word));
    }
  }
}

}  // namespace
}  // namespace ice
