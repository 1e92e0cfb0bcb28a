#include "common/polyomino/count/table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "common/polyomino/count/blokus_counter.h"
#include "common/polyomino/list/growth.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

// By how many orientations a shape has, and which of them it equals.
SymmetryClass NaiveSymmetryOf(const Shape& shape) {
  const std::vector<Shape> images = Orientations(shape);
  Shape upside_down = shape;
  Shape reversed = shape;
  for (auto& [x, y] : upside_down) y = -y;
  for (auto& [x, y] : reversed) x = -x;
  const bool axis = Normalised(upside_down) == shape || Normalised(reversed) == shape;
  switch (std::ranges::count(images, shape)) {
    case 1:
      return SymmetryClass::kNone;
    case 2:
      if (images[2] == shape) return SymmetryClass::kHalfTurn;
      return axis ? SymmetryClass::kAxis : SymmetryClass::kDiagonal;
    case 4:
      if (images[1] == shape) return SymmetryClass::kQuarterTurn;
      return axis ? SymmetryClass::kBothAxes : SymmetryClass::kBothDiagonals;
    default:
      return SymmetryClass::kAll;
  }
}

std::multiset<Shape> ListedShapes(const Query& query) {
  const std::vector<Square> squares = ResultOf({query}).squares;
  std::multiset<Shape> shapes;
  for (size_t i = 0; i < squares.size(); i += query.size) {
    Shape shape;
    for (const auto [x, y] : std::span(squares).subspan(i, query.size)) shape.emplace_back(x, y);
    std::ranges::sort(shape);
    shapes.insert(shape);
  }
  return shapes;
}

TEST(SymmetryClasses, ListJustTheirPiecesAsAListOfAllFreeOnesHasThem) {
  for (const bool no_holes : {false, true}) {
    for (int size = 1; size <= 9; ++size) {
      std::array<std::multiset<Shape>, kSymmetryClasses> expected;
      for (const Shape& shape : ListedShapes({Goal::kList, Kind::kFree, size, no_holes})) {
        expected[static_cast<int>(NaiveSymmetryOf(shape))].insert(shape);
      }
      const Table table = TableOf(FullTable(size, size, no_holes));
      for (int i = 0; i < kSymmetryClasses; ++i) {
        const auto symmetry = static_cast<SymmetryClass>(i);
        EXPECT_EQ(ListedShapes({Goal::kList, Kind::kFree, size, no_holes, symmetry}), expected[i]);
        EXPECT_EQ(table.Format(ColumnOf(symmetry), size), std::to_string(expected[i].size()));
      }
    }
  }
}

TEST(SymmetryClasses, CountAsManyAsTheyList) {
  const Table table = TableOf(FullTable(10, 17));
  for (int i = 1; i < kSymmetryClasses; ++i) {
    const auto symmetry = static_cast<SymmetryClass>(i);
    for (const int size : {12, 14, 16, 17}) {
      const size_t squares =
          ResultOf({{Goal::kList, Kind::kFree, size, false, symmetry}}).squares.size();
      EXPECT_EQ(table.Format(ColumnOf(symmetry), size), std::to_string(squares / size)) << i;
    }
  }
}

// A straight piece reaches furthest, and takes the most cells.
TEST(SymmetryClasses, WithBothAxesGrowAStraightPieceOfTheLargestSize) {
  for (const Cell step : {kRight, -kDown}) {
    const int size = kMaxCountedSize - 1;
    Growth growth(FamiliesOf(SymmetryClass::kBothAxes, size).front(), size);
    growth.Take();
    for (Cell tip = kOrigin + step; growth.remaining() > 0; tip += step) {
      while (growth.untried().front() != tip) growth.Skip();
      growth.Take();
    }
    EXPECT_EQ(growth.remaining(), 0);
    EXPECT_TRUE(growth.joined());
  }
}

TEST(Table, SlicesAddUpToTheWhole) {
  for (const Query& query : {FullTable(1, 1), FullTable(3, 13), FullTable(8, 9, true)}) {
    for (const int slices : {2, 7, 60}) {
      BatchResult joined;
      for (int slice = 1; slice <= slices; ++slice) {
        ASSERT_TRUE(RunLocalFarm({query, {slice, slices}}, {}, AddTo(joined)).ok());
      }
      EXPECT_EQ(joined, ResultOf({query})) << query.size << " in " << slices;
    }
  }
}

TEST(Table, WritesTheCountOfASliceExactly) {
  Table table;
  EXPECT_EQ(table.Format(ColumnOf(Kind::kFree), 1), "0");
  table.Add(
      std::array{Subtotal{83, 0, 1}, Subtotal{5, 1, 2}, Subtotal{absl::MakeUint128(1, 0), 0, 3}});
  EXPECT_EQ(table.Format(ColumnOf(Kind::kFree), 1), "10.375");
  EXPECT_EQ(table.Format(ColumnOf(SymmetryClass::kNone), 2), "-1.25");
  EXPECT_EQ(table.Format(ColumnOf(Kind::kFixed), 3), "18446744073709551616");
}

// An overflow would show as a jump.
TEST(BlokusCounter, GrowsSteadilyToTheLargestSize) {
  const BlokusCounter counter(kMaxCountedSize);
  for (int size = 16; size < kMaxCountedSize; ++size) {
    EXPECT_NEAR(
        static_cast<double>(counter.Free(size + 1)) / static_cast<double>(counter.Free(size)), 3.2,
        0.05)
        << size;
  }
}

}  // namespace
}  // namespace ice::polyomino
