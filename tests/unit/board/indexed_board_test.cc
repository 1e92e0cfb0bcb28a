#include "common/board/indexed_board.h"

#include <gtest/gtest.h>

#include <set>

#include "common/board/rules.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

TEST(BitTree, FindsTheNeighboursThatASetFinds) {
  Random random(1);
  for (const int bound : {1, 64, 65, 4096, 300000}) {
    BitTree tree(bound);
    std::set<size_t> set;
    for (int turn = 0; turn < 2000; ++turn) {
      const size_t number = random.Below(bound);
      const auto after = set.upper_bound(number);
      const auto here = set.lower_bound(number);
      ASSERT_EQ(tree.After(number), after == set.end() ? std::nullopt : std::optional(*after));
      ASSERT_EQ(tree.Before(number),
                here == set.begin() ? std::nullopt : std::optional(*std::prev(here)));
      if (after != set.end() && random.Below(2) == 0) {
        tree.Erase(*after);
        set.erase(after);
      } else {
        tree.Insert(number);
        set.insert(number);
      }
    }
  }
}

TEST(IndexedBoard, FollowsThePlainRulesWithAndWithoutItsIndex) {
  Random random(2);
  for (const auto& [width, height] : {std::pair(5000, 1), {1, 5000}, {70, 65}, {300, 3}}) {
    for (const size_t limit : {size_t{0}, MemoryBudget::kUnlimited}) {
      MemoryBudget memory(limit);
      Board plain = RandomBoard(width, height, 40, random);
      std::vector<Cell> bits = plain.Bits();
      IndexedBoard indexed(plain, memory);
      for (int turn = 0; turn < 3000; ++turn) {
        Cell& bit = bits[random.Below(std::ssize(bits))];
        const Move move = {bit, kDirections[random.Below(4)]};
        const std::optional<Cell> to = MakeMove(plain, move);
        ASSERT_EQ(indexed.MakeMove(move), to);
        bit = to.value_or(bit);
      }
      EXPECT_TRUE(indexed.board() == plain);
      EXPECT_EQ(memory.used() > 0, limit > 0);
    }
  }
}

// Cell by cell this would be 10^10 steps, and outlast the test's timeout.
TEST(IndexedBoard, ReplaysLongSlidesAlongRowsAndColumns) {
  constexpr int kLength = Board::kMaxSide;
  constexpr int kBits = 20000;
  Puzzle row = {Board(kLength, 1), Board(kLength, 1)};
  Moves west;
  Moves north;
  row.start.Set({0, 0});
  row.end.Set({0, 0});
  for (int i = 0; i < kBits; ++i) {
    row.start.Set({kLength - kBits + i, 0});
    row.end.Set({i + 1, 0});
    west.push_back({{kLength - kBits + i, 0}, Direction::kWest});
    north.push_back({{0, kLength - kBits + i}, Direction::kNorth});
  }
  EXPECT_EQ(Replay(row, west), absl::OkStatus());
  EXPECT_EQ(Replay({row.start.Transposed(), row.end.Transposed()}, north), absl::OkStatus());
}

}  // namespace
}  // namespace ice
