#include <gtest/gtest.h>

#include <set>
#include <string>

#include "common/polyomino/count/blokus_counter.h"
#include "common/polyomino/count/counters.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

struct Variety {
  std::string name;
  Kind kind;
  bool no_holes;
};

void PrintTo(const Variety& variety, std::ostream* out) {
  *out << variety.name << (variety.no_holes ? "-no-holes" : "");
}

class EveryKind : public ::testing::TestWithParam<Variety> {
 protected:
  static Query QueryOf(Goal goal, int size) {
    if (goal == Goal::kTable) return CountQuery(GetParam().kind, size, GetParam().no_holes);
    return {goal, GetParam().kind, size, GetParam().no_holes};
  }

  static std::string Count(int size) {
    return TableOf(QueryOf(Goal::kTable, size)).Format(ColumnOf(GetParam().kind), size);
  }

  // Not normalised, so a piece that does not touch the top and the left matches nothing.
  static std::vector<Shape> List(int size) {
    std::vector<Shape> shapes;
    size_t seen = 0;
    for (const Square square : ResultOf({QueryOf(Goal::kList, size)}).squares) {
      if (seen++ % size == 0) shapes.emplace_back();
      shapes.back().emplace_back(square.x, square.y);
    }
    for (Shape& shape : shapes) std::ranges::sort(shape);
    return shapes;
  }
};

TEST_P(EveryKind, ListsAndCountsEachOfTheOraclesPiecesOnce) {
  for (int size = 1; size <= 9; ++size) {
    const std::set<Shape> expected = NaivePieces(size, GetParam().name, GetParam().no_holes);
    std::multiset<Shape> listed;
    for (const Shape& shape : List(size)) {
      ASSERT_EQ(shape, Normalised(shape));
      ASSERT_FALSE(GetParam().kind == Kind::kBlokus && NaiveHasRowGap(shape));
      listed.insert(NaiveClassOf(shape, GetParam().name));
    }
    EXPECT_TRUE(std::ranges::equal(listed, expected)) << size;
    EXPECT_EQ(Count(size), std::to_string(expected.size()));
  }
}

// Counts and lists share no formula, so past the oracle's reach they check each other.
TEST_P(EveryKind, CountsAsManyAsItLists) {
  for (int size = 10; size <= 13; ++size) {
    size_t squares = 0;
    const auto add = [&](const Delivery& delivery) {
      squares += delivery.result.squares.size();
      return absl::OkStatus();
    };
    ASSERT_TRUE(RunLocalFarm({QueryOf(Goal::kList, size)}, {}, add).ok());
    EXPECT_EQ(Count(size), std::to_string(squares / size));
  }
}

TEST_P(EveryKind, ARangeHasWhatEachSizeCountsAlone) {
  const Column column = ColumnOf(GetParam().kind);
  const int largest = GetParam().kind == Kind::kBlokus ? 20 : 13;
  const Table table = TableOf(TableQuery({&column, 1}, 1, largest, GetParam().no_holes));
  for (int size = 1; size <= largest; ++size) EXPECT_EQ(table.Format(column, size), Count(size));
}

TEST_P(EveryKind, SlicesAddUpToTheWhole) {
  for (const Goal goal : {Goal::kTable, Goal::kList}) {
    for (const auto& [size, parts] :
         {std::pair(1, 3), {2, 2}, {5, 100}, {8, 7}, {10, 2}, {10, 31}}) {
      BatchResult joined;
      for (int slice = 1; slice <= parts; ++slice) {
        ASSERT_TRUE(RunLocalFarm({QueryOf(goal, size), {slice, parts}}, {}, AddTo(joined)).ok());
      }
      EXPECT_EQ(joined, ResultOf({QueryOf(goal, size)})) << size << " in " << parts;
    }
  }
}

TEST_P(EveryKind, ListsPiecesOfTheLargestSize) {
  for (const int slice : {1, Slice::kMaxCount / 2, Slice::kMaxCount}) {
    SeedSplitter splitter({QueryOf(Goal::kList, kMaxSize), {slice, Slice::kMaxCount}}, 1);
    const absl::StatusOr<BatchResult> result =
        Grow(QueryOf(Goal::kList, kMaxSize), splitter.Next()->seeds, {});
    ASSERT_TRUE(result.ok()) << result.status();
    const std::span squares = result->squares;
    for (size_t i = 0; i < squares.size(); i += 100 * kMaxSize) {
      const Piece piece(squares.subspan(i, kMaxSize));
      ASSERT_TRUE(piece.IsConnected());
      ASSERT_FALSE(GetParam().no_holes && piece.HasHole());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Enumeration, EveryKind,
                         ::testing::Values(Variety{"blokus", Kind::kBlokus, false},
                                           Variety{"blokus", Kind::kBlokus, true},
                                           Variety{"free", Kind::kFree, false},
                                           Variety{"free", Kind::kFree, true},
                                           Variety{"one-sided", Kind::kOneSided, false},
                                           Variety{"one-sided", Kind::kOneSided, true},
                                           Variety{"fixed", Kind::kFixed, false},
                                           Variety{"fixed", Kind::kFixed, true}));

uint64_t BlokusPiecesByVisiting(Growth& growth) {
  if (growth.remaining() <= 0) {
    if (growth.remaining() < 0 || !growth.joined()) return 0;
    const Piece piece = growth.ToPiece();
    return !piece.HasRowGap() || !piece.Transformed(kDiagonal).HasRowGap() ? 1 : 0;
  }
  uint64_t count = 0;
  while (!growth.untried().empty()) {
    const Growth::Change change = growth.Take();
    count += BlokusPiecesByVisiting(growth);
    growth.Undo(change);
  }
  return count;
}

// Symmetric pieces are few, so this reaches further than a list does.
TEST(BlokusCounter, CountsTheSymmetricPiecesThatVisitingFinds) {
  const BlokusCounter counter(18);
  for (int size = 1; size <= 18; ++size) {
    absl::uint128 eighths = counter.Fixed(size);
    for (int term = 1; term < kSymmetryClasses; ++term) {
      const int weight = ColumnOf(Kind::kFree)[term];
      if (weight == 0) continue;
      for (const Family& family : FamiliesOf(static_cast<SymmetryClass>(term), size)) {
        Growth growth(family, size);
        eighths += BlokusPiecesByVisiting(growth) * family.copies * weight;
      }
    }
    EXPECT_EQ(8 * counter.Free(size), eighths) << size;
  }
}

// Long arms reach the edge of the grid and fill the queue.
TEST(Counters, AgreeWithVisitingOnStraightPiecesOfTheLargestSize) {
  for (const Cell step : {kRight, kDown, -kRight}) {
    for (int remaining = 1; remaining <= 5; ++remaining) {
      Growth growth(Family{}, kMaxSize);
      growth.Take();
      for (Cell tip = kOrigin + (step == kRight ? kRight : kDown); growth.remaining() > remaining;
           tip += step) {
        while (growth.untried().front() != tip) growth.Skip();
        growth.Take();
      }
      Growth first = growth;
      Growth second = growth;
      EXPECT_EQ(CountFixed(growth, remaining), CountByVisiting(first, false));
      EXPECT_EQ(CountFixedWithoutHoles(growth), CountByVisiting(second, true));
    }
  }
}

}  // namespace
}  // namespace ice::polyomino
