#include "common/board/move_list.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

std::string Tidied(absl::string_view text) {
  const absl::StatusOr<MoveList> list = ParseMoveList(text, "moves.txt");
  if (!list.ok()) return std::string(list.status().message());
  return list->claims_impossible ? "IMPOSSIBLE" : FormatMoves(list->moves);
}

TEST(MoveList, ReadsWhatIcePrints) {
  EXPECT_EQ(Tidied("3 0 W\n1 2 N\n10 0 S\n0 7 E\n"), "3 0 W\n1 2 N\n10 0 S\n0 7 E\n");
  EXPECT_EQ(Tidied("IMPOSSIBLE\n"), "IMPOSSIBLE");
  EXPECT_EQ(Tidied(""), "");
}

TEST(MoveList, IgnoresSpacingCommentsAndCase) {
  EXPECT_EQ(Tidied("\xEF\xBB\xBF# mine\r\n\r\n  3\t0  w \r1 2 n # last"), "3 0 W\n1 2 N\n");
  EXPECT_EQ(Tidied("impossible \r\n"), "IMPOSSIBLE");
}

TEST(MoveList, UndoAndResetTakeMovesBack) {
  EXPECT_EQ(Tidied("0 0 E\nRESET\n3 0 W\n1 0 S\nUNDO\n1 2 N\n"), "3 0 W\n1 2 N\n");
  EXPECT_EQ(Tidied("3 0 W\nUNDO\nUNDO\n"), "moves.txt: line 3: there is no move to undo");
}

TEST(MoveList, NamesALineThatIsNoMove) {
  for (const std::string line : {"3 0", "3 0 X", "3 0 W W", "x 0 W", "4294967299 0 W"}) {
    EXPECT_THAT(Tidied("1 2 N\r\n\r\n" + line), HasSubstr("moves.txt: line 3: '" + line + "'"));
  }
  EXPECT_THAT(Tidied(std::string(100000, '7')), HasSubstr("777...' is not a move"));
}

TEST(MoveList, RefusesMovesBesideImpossible) {
  EXPECT_THAT(Tidied("3 0 W\nIMPOSSIBLE\n"), HasSubstr("not both"));
  EXPECT_THAT(Tidied("IMPOSSIBLE\n3 0 W\n"), HasSubstr("not both"));
}

TEST(MoveList, StaysWithinItsBudget) {
  const ScratchFolder folder;
  MemoryBudget budget(sizeof(Move));
  MemoryClaim claim(budget);
  const std::string path = folder.Write("moves.txt", "3 0 W\n1 2 N\n");
  EXPECT_TRUE(absl::IsResourceExhausted(ReadMoveList(path, &claim).status()));
}

}  // namespace
}  // namespace ice
