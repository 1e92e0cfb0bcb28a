#include "common/board/move_list.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/support/boards.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

// The moves that stand when `text` is played on the example, or what is wrong with it.
std::string Tidied(absl::string_view text, Spelling spelling = Spelling::kLenient) {
  Input input(text, "moves.txt");
  const absl::StatusOr<PlayedList> list = PlayMoveList(ExamplePuzzle().start, input, spelling);
  if (!list.ok()) return std::string(list.status().message());
  if (!list->legality.ok()) return std::string(list->legality.message());
  std::string moves;
  for (const Slide slide : list->slides) moves += FormatMove(slide.move()) + "\n";
  return list->claims_impossible ? "IMPOSSIBLE" : moves;
}

TEST(MoveList, ReadsWhatIcePrints) {
  for (const Spelling spelling : {Spelling::kLenient, Spelling::kStrict}) {
    EXPECT_EQ(Tidied("3 0 W\n1 2 N\n", spelling), "3 0 W\n1 2 N\n");
    EXPECT_EQ(Tidied("IMPOSSIBLE\n", spelling), "IMPOSSIBLE");
    EXPECT_EQ(Tidied("", spelling), "");
  }
}

TEST(MoveList, IgnoresSpacingCommentsAndCase) {
  EXPECT_EQ(Tidied("\xEF\xBB\xBF# mine\r\n\r\n  3\t0  w \r1 2 n # last"), "3 0 W\n1 2 N\n");
  EXPECT_EQ(Tidied("impossible \r\n"), "IMPOSSIBLE");
}

TEST(MoveList, OverlooksBlanksThatCannotBeSeen) {
  using std::string_literals::operator""s;
  for (const std::string& text :
       {"3\u00A00\u00A0W\u00A0\r\n\x1A"s, "3\xA0"s + "0 W\n", "\n\uFEFF3 0 W\x1A"s,
        "\xFF\xFE"s + "3\0\xA0\0"s + "0\0 \0W\0"s}) {
    EXPECT_EQ(Tidied(text), "3 0 W\n");
  }
}

TEST(MoveList, NamesAFileThatIsNoPlainText) {
  using std::string_literals::operator""s;
  EXPECT_THAT(Tidied("{\\rtf1\n3 0 W\\par}"), HasSubstr("Rich Text"));
  EXPECT_THAT(Tidied("3 0 W\n1\0 \0"s), HasSubstr("line 2: this is not plain text"));
  EXPECT_THAT(Tidied("\xFF\xFE\n\0"s + "3 0 W\n"), HasSubstr("line 2: this is not plain text"));
}

TEST(MoveList, StrictSpellingIgnoresNothing) {
  for (const char* text : {"3 0 w\n", "3  0 W\n", "3 0 W \n", "3 0 W\r\n", "3 0 W", "03 0 W\n",
                           "+3 0 W\n", "\n", "# a\n", "3 0 W\nUNDO\n", "impossible\n",
                           "IMPOSSIBLE\nIMPOSSIBLE\n", "\xEF\xBB\xBFIMPOSSIBLE\n"}) {
    EXPECT_THAT(Tidied(text, Spelling::kStrict), HasSubstr("contest's format")) << text;
  }
}

TEST(MoveList, UndoAndResetTakeMovesBack) {
  EXPECT_EQ(Tidied("0 0 E\nRESET\n3 0 W\n1 0 S\nUNDO\n1 2 N\n"), "3 0 W\n1 2 N\n");
  EXPECT_EQ(Tidied("3 0 W\nUNDO\nUNDO\n"), "moves.txt: line 3: there is no move to undo");
}

TEST(MoveList, TakingBackAnIllegalMoveDoesNotMendIt) {
  EXPECT_THAT(Tidied("3 0 W\n1 2 S\nUNDO\n1 2 N\n"), HasSubstr("move 2 (1 2 S) is illegal"));
  EXPECT_THAT(Tidied("2 2 S\nRESET\n"), HasSubstr("move 1 (2 2 S) is illegal"));
}

TEST(MoveList, MovesOnTheGuisEarlierPuzzlesDoNotCount) {
  EXPECT_EQ(Tidied("9 9 N\nRESET\n# ice-gui: another puzzle\n3 0 W\n"), "3 0 W\n");
}

TEST(MoveList, NamesALineThatIsNoMoveEvenAfterAnIllegalOne) {
  for (const std::string line : {"3 0", "3 0 X", "3 0 W W", "x 0 W", "4294967299 0 W"}) {
    EXPECT_THAT(Tidied("1 2 N\r\n\r\n" + line), HasSubstr("moves.txt: line 3: '" + line + "'"));
  }
  EXPECT_THAT(Tidied(std::string(100000, '7')), HasSubstr("777...' is not a move"));
}

TEST(MoveList, RefusesMovesBesideImpossible) {
  EXPECT_THAT(Tidied("3 0 W\nIMPOSSIBLE\n"), HasSubstr("not both"));
  EXPECT_THAT(Tidied("IMPOSSIBLE\n3 0 W\n"), HasSubstr("not both"));
}

TEST(MoveList, ALongListNeedsMemoryOnlyToUndo) {
  const Board start = Draw({"##..#"});
  std::string to_and_fro;
  std::string undo_all;
  for (int i = 0; i < 500; ++i) {
    to_and_fro += "1 0 E\n3 0 W\n";
    undo_all += "UNDO\nUNDO\n";
  }
  const auto play = [&](const std::string& text, size_t limit) {
    MemoryBudget memory(limit);
    Input input(text, "moves.txt");
    return PlayMoveList(start, input, Spelling::kLenient, memory);
  };
  const PlayedList list = play(to_and_fro + "UNDO\n", 1000).value();
  EXPECT_EQ(list.moves, 999);
  EXPECT_EQ(list.position, Draw({"#..##"}));
  EXPECT_LE(list.slides.size() * sizeof(Slide), 1000);
  EXPECT_EQ(play(to_and_fro + "1 0 E\nRESET\n", 1000).value().position, start);
  EXPECT_TRUE(absl::IsResourceExhausted(play(to_and_fro + undo_all, 1000).status()));
  EXPECT_TRUE(absl::IsResourceExhausted(play("", start.bytes() - 1).status()));
}

}  // namespace
}  // namespace ice
