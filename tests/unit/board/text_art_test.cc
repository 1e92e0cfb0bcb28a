#include "common/board/text_art.h"

#include "absl/strings/str_cat.h"
#include "tests/unit/board/reading.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

std::string ArtOf(const Board& board) {
  std::string art;
  const auto append = [&](absl::string_view piece) {
    absl::StrAppend(&art, piece);
    return absl::OkStatus();
  };
  EXPECT_TRUE(WriteTextArt(board, append).ok());
  return art;
}

TEST(TextArt, ReadsBackWhatItWrites) {
  EXPECT_EQ(ArtOf(Corner()), "#.#\n..#\n");
  Random random(1);
  for (const int width : {1, 63, 64, 65, 700}) {
    const Board board = RandomBoard(width, 100, width * 50, random);
    EXPECT_TRUE(Parsed(ArtOf(board)) == board) << width;
  }
}

TEST(TextArt, IgnoresTheSpaceAroundThePicture) {
  for (const char* text : {"#.#\n..#", "\n\n  #.# \r\n  ..#\t\r\n\r\n", "\xEF\xBB\xBF#.#\r..#\r"}) {
    EXPECT_EQ(Parsed(text), Corner());
  }
}

TEST(TextArt, RowsAboveAnImageAreItsComments) {
  for (const std::string above :
       {"###\n", "###\n#.#\n\n", "####\n# a\n####\n", "##\n#\n", "#a\n"}) {
    EXPECT_EQ(Parsed(above + "P1 3 2 101 001"), Corner()) << above;
  }
}

TEST(TextArt, RefusesWhatCouldBeMisread) {
  EXPECT_THAT(Refusal("\n#.#\n#.\n"), HasSubstr("line 3 has a row of 2, but the first row has 3"));
  EXPECT_THAT(Refusal("#.#\n#x#\n#.#\n"), HasSubstr("line 2 has 'x'"));
  EXPECT_THAT(Refusal("# #\n# #\n"), HasSubstr("line 1 has a space inside"));
  EXPECT_THAT(Refusal(" #\n#\n"), HasSubstr("line 2 is not indented"));
  EXPECT_THAT(Refusal("#.\n\n.#\n"), HasSubstr("line 3 follows a blank line"));
  EXPECT_THAT(Refusal(".#\nP1 1 1 1"), HasSubstr("line 2 has 'P'"));
  EXPECT_THAT(Refusal(std::string(Board::kMaxSide + 1, '.')), HasSubstr("past the limit"));
}

TEST(TextArt, KeepsToItsBudget) {
  MemoryBudget budget(2 * Corner().bytes());
  MemoryClaim claim(budget);
  EXPECT_TRUE(ParseBoard("#.#\n..#\n", "a", &claim).ok());
  EXPECT_EQ(claim.bytes(), Corner().bytes());
  EXPECT_TRUE(absl::IsResourceExhausted(ParseBoard(".\n.\n.\n", "a", &claim).status()));
}

}  // namespace
}  // namespace ice
