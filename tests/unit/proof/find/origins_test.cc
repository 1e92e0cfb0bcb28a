#include "common/proof/find/origins.h"

#include <gtest/gtest.h>

#include "tests/support/boards.h"
#include "tests/support/naive_origins.h"

namespace ice {
namespace {

// Returns whether any cell is ruled out.
bool ExpectNaiveOrigins(const Board& end) {
  const Board expected = NaiveOrigins(end);
  const std::optional<Board> origins = Origins(end);
  if (origins) {
    EXPECT_EQ(*origins, expected) << end;
  } else {
    EXPECT_EQ(expected.CountBits(), end.area()) << end;
  }
  return expected.CountBits() < end.area();
}

TEST(OriginsTest, AThinLetterOpensOnlyTheLinesOfItsStrokes) {
  EXPECT_EQ(Origins(Draw({".....", ".###.", "..#..", "..#..", "....."})),
            Draw({"..#..", "#####", "..#..", "..#..", "..#.."}));
}

TEST(OriginsTest, MatchTheirDefinitionOnEverySmallBoard) {
  for (int bits = 0; bits <= 4; ++bits) {
    for (const Board& end : AllBoards(4, 4, bits)) ExpectNaiveOrigins(end);
  }
}

TEST(OriginsTest, MatchTheirDefinitionAcrossWords) {
  Random random(10);
  int telling = 0;
  for (int i = 0; i < 100; ++i) {
    const Board start =
        RandomBoard(random.Between(60, 140), random.Between(1, 70), random.Between(2, 40), random);
    telling += ExpectNaiveOrigins(Wander(start, 3, random)) ? 1 : 0;
  }
  EXPECT_GT(telling, 20);
}

}  // namespace
}  // namespace ice
