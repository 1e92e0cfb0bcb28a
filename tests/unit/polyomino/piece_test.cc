#include "common/polyomino/piece/piece.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "common/base/random.h"
#include "common/polyomino/list/holes.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

Piece PieceOf(const Shape& shape) { return Piece(SquaresOf(shape)); }
Piece DrawnPiece(const std::vector<std::string>& rows) { return PieceOf(DrawnShape(rows)); }

// Connected shapes of every size up to the limit, the same on every run.
std::vector<Shape> RandomShapes() {
  Random random(7);
  std::vector<Shape> shapes;
  for (int round = 0; round < 8; ++round) {
    for (Shape cells = {{0, 0}}; cells.size() <= kMaxSize;) {
      auto cell = cells[random.Below(static_cast<int>(cells.size()))];
      (random.Below(2) == 0 ? cell.first : cell.second) += 2 * random.Below(2) - 1;
      if (std::ranges::count(cells, cell) > 0) continue;
      shapes.push_back(Normalised(cells));
      cells.push_back(cell);
    }
  }
  shapes.push_back(DrawnShape({std::string(kMaxSize, '#')}));
  return shapes;
}

TEST(Symmetry, EachGroupIsClosedUnderComposition) {
  for (const Group group : {Group(kTurns), Group(kFlips), Group(kAllSymmetries)}) {
    std::set<std::pair<int, int>> images;
    for (const Symmetry symmetry : group) images.insert(symmetry(1, 2));
    EXPECT_EQ(images.size(), group.size());
    for (const Symmetry symmetry : group) {
      for (const auto& [x, y] : images) EXPECT_TRUE(images.contains(symmetry(x, y)));
    }
  }
}

TEST(Piece, ItsImagesAreTheTurnsOfItselfAndOfItsMirrorImage) {
  for (const Shape& shape : RandomShapes()) {
    const std::vector<Shape> orientations = Orientations(shape);
    for (const Group group : {Group(kTurns), Group(kAllSymmetries)}) {
      std::multiset<Piece> images;
      std::multiset<Piece> expected;
      for (size_t i = 0; i < group.size(); ++i) {
        images.insert(PieceOf(shape).Transformed(group[i]));
        expected.insert(PieceOf(orientations[i]));
      }
      EXPECT_TRUE(images == expected) << LineOfShape(shape);
    }
  }
}

TEST(Piece, AnySymmetryFourTimesChangesNothing) {
  for (const Shape& shape : RandomShapes()) {
    for (const Symmetry s : kAllSymmetries) {
      const Piece piece = PieceOf(shape);
      EXPECT_TRUE(piece.Transformed(s).Transformed(s).Transformed(s).Transformed(s) == piece);
    }
  }
}

TEST(Piece, AllItsImagesHaveTheLeastAsTheirCanonicalForm) {
  for (const Shape& shape : RandomShapes()) {
    std::set<Piece> images;
    for (const Shape& turned : Orientations(shape)) images.insert(PieceOf(turned));
    for (const Piece& image : images)
      EXPECT_TRUE(image.Canonical(kAllSymmetries) == *images.begin());
  }
}

TEST(Piece, GapsAndHolesAgreeWithTheOracle) {
  for (const Shape& shape : RandomShapes()) {
    for (const Shape& turned : Orientations(shape)) {
      EXPECT_TRUE(PieceOf(turned).IsConnected()) << LineOfShape(turned);
      EXPECT_EQ(PieceOf(turned).HasRowGap(), NaiveHasRowGap(turned)) << LineOfShape(turned);
      EXPECT_EQ(PieceOf(turned).HasHole(), NaiveHasHole(turned)) << LineOfShape(turned);
    }
  }
}

TEST(Piece, ACornerNeitherConnectsSquaresNorOpensAHole) {
  EXPECT_FALSE(DrawnPiece({"##..", "..##"}).IsConnected());
  EXPECT_FALSE(DrawnPiece({"#.#"}).IsConnected());
  EXPECT_FALSE(DrawnPiece({"#", ".", "#"}).IsConnected());
  EXPECT_TRUE(DrawnPiece({"###", "#.#", "##."}).HasHole());
  EXPECT_FALSE(DrawnPiece({"###", "#.#", "#.#"}).HasHole());
}

TEST(HolesAdded, CountsTheLoopsThatASquareCloses) {
  EXPECT_EQ(HolesAdded(0b0000'0001), 0);   // Beside one square.
  EXPECT_EQ(HolesAdded(0b0000'0111), 0);   // Completes a block of four.
  EXPECT_EQ(HolesAdded(0b0001'0001), 1);   // Bridges two squares.
  EXPECT_EQ(HolesAdded(0b0010'1001), 2);   // Also meets two squares at their corners.
  EXPECT_EQ(HolesAdded(0b0101'0101), -1);  // Fills a hole.
}

}  // namespace
}  // namespace ice::polyomino
