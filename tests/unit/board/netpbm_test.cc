#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/board/board_file.h"
#include "common/board/pbm.h"
#include "tests/support/boards.h"
#include "tests/support/scratch_folder.h"
#include "tests/unit/board/reading.h"

namespace ice {
namespace {

using namespace std::string_literals;
using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr const char* kCorner = "P1 3 2\n1 0 1\n0 0 1\n";

std::string AsUtf16(const std::string& text, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : text) bytes += big_endian ? "\0"s + letter : letter + "\0"s;
  return bytes;
}

std::string AsRaw(const Board& board) {
  const size_t row_bytes = (board.width() + 7) / 8;
  std::string raster(row_bytes * board.height(), '\0');
  board.ForEachBit([&](Cell cell) {
    char& byte = raster[cell.y * row_bytes + cell.x / 8];
    byte = static_cast<char>(byte | 0x80 >> cell.x % 8);
  });
  return absl::StrCat("P4\n", board.width(), " ", board.height(), "\n", raster);
}

// As GIMP writes it: no spaces, and lines that ignore the rows.
std::string AsWrapped(const Board& board) {
  std::string text = absl::StrCat("P1\n", board.width(), " ", board.height());
  for (int i = 0; i < board.area(); ++i) {
    if (i % 70 == 0) text += '\n';
    text += board.Has({i % board.width(), i / board.width()}) ? '1' : '0';
  }
  return text;
}

TEST(Pbm, WritesTheAssignmentsLayout) { EXPECT_EQ(FormatPbm(Corner()), kCorner); }

TEST(Pbm, IgnoresSpacingCommentsAndCase) {
  for (const char* text :
       {"p1 3 2 101001", "\n# title\nP1\n# 9 9\n3#w\n2\n101\n# 1 1 1\n\n001",
        "P1\r#\r3 2\r101\r001", "P1\t3\t2 \r\n1\t0\t1 \r\n0 0 1 \r\n",
        "P1\u00A03\u00A02\n1\u00A00 1\n001\n\x1A", "\xEF\xBB\xBFP1 3 2 101 001"}) {
    EXPECT_EQ(Parsed(text), Corner());
  }
}

TEST(Pbm, ReadsEveryEncodingOfAwkwardSizes) {
  Random random(1);
  for (const int width : {1, 7, 8, 15, 16, 17, 63, 64, 65, 70, 129, 1000}) {
    const int height = width == 1000 ? 270 : random.Between(1, 9);  // The tall one fills buffers.
    const Board board = RandomBoard(width, height, (width * height + 2) / 3, random);
    const std::string plain = FormatPbm(board);
    for (const std::string& bytes :
         {plain, absl::StrReplaceAll(plain, {{"\n", " \r\n"}}), AsWrapped(board), AsRaw(board),
          AsUtf16(plain, false), AsUtf16(plain, true)}) {
      EXPECT_TRUE(Parsed(bytes) == board) << bytes.substr(0, 80);
    }
  }
}

TEST(Pbm, RawRasterMayBeginWithAnyByte) {
  for (int byte = 0; byte < 256; ++byte) {
    Board board(8, 2);
    board.Row(0)[0] = byte;
    EXPECT_EQ(Parsed(AsRaw(board)), board);
  }
}

TEST(Pbm, RawHeaderMayEndWithACommentOrCrlf) {
  EXPECT_EQ(Parsed("P4 3 2# note\n\xA0\x20"), Corner());
  EXPECT_EQ(Parsed("P4\r\n3 2\r\n\xA0\x20"), Corner());
}

TEST(Pbm, TheLengthTellsWhereARawHeaderWithACommentEnds) {
  for (const char* ending :
       {"#c\n", "#c\n\n", "#c\n ", "#c\r\n", " # c\n", "\n# c\n# d\n", "\r\n#c\r\n"}) {
    for (const std::string raster : {"AB", "\nB", " B", "#\x81", "\x81\x18"}) {
      EXPECT_EQ(Parsed(absl::StrCat("P4 8 2", ending, raster)), Parsed("P4 8 2\n" + raster))
          << ending << raster;
    }
    EXPECT_EQ(Parsed(absl::StrCat("P5 2 1 255", ending, "\n\xFF")), Draw({"#."})) << ending;
  }
  EXPECT_EQ(Parsed("P4 8 3\n#c\n"), Draw({"..#...##", ".##...##", "....#.#."}));
}

TEST(Pbm, ALineFeedAfterTheHeadersCarriageReturnMayBePixels) {
  const Board board = Draw({"....#.#.", "#......#"});
  for (const std::string header :
       {"P4\r8 2\r", "P4 8 2\r", "P4\n8 2\r", "P4\r8 2#\r", "P4 8 2#\r"}) {
    for (const char* after : {"", "\n", "\r\n", "the end\n", "P4 1 1\n\x80"}) {
      EXPECT_EQ(Parsed(header + "\n\x81" + after), board) << header << after;
    }
  }
}

TEST(Pbm, ACrlfAfterAHeaderOfOneLineIsALineEndWhenTheLengthSaysSo) {
  Random random(3);
  for (const int width : {3, 8, 70}) {
    const Board board = RandomBoard(width, 5, 2 * width, random);
    const std::string raster = AsRaw(board).substr(absl::StrCat("P4\n", width, " 5\n").size());
    for (const char* after : {"", "\r\n", "P4 1 1\n\x80"}) {
      EXPECT_EQ(Parsed(absl::StrCat("P4 ", width, " 5\r\n", raster, after)), board);
    }
  }
}

TEST(Pbm, TakesTheFirstOfSeveralImages) {
  for (const char* next : {"P4 3 2\n\x80\x01", "P4\r3 2\r\x80\x01", "\nP4\t3\t2 \x80\x01",
                           "P4#\n3 2\n\x80\x01", "P1 1 1 1", "P5 1 1 255\n\xFF"}) {
    EXPECT_EQ(Parsed(AsRaw(Corner()) + next), Corner()) << next;
    EXPECT_EQ(Parsed(absl::StrCat(kCorner, next)), Corner()) << next;
  }
}

TEST(Pgm, BlackIsABit) {
  for (const std::string& bytes :
       {"P2 3 2 255 0 255 0 255 255 0"s, "P2\n# c\n3 2\n1\n0 1 0\n1 1 00\n2 moves\n"s,
        "P5 3 2 255\n\0\xFF\0\xFF\xFF\0"s, "P5\r\n3 2\r\n255\r\n\0\xFF\0\xFF\xFF\0\r\n"s,
        "P5 3 2 255\r\n\0\xFF\0\xFF\xFF\0"s, "P5 3 2 256 \0\0\1\0\0\0\1\0\1\0\0\0"s}) {
    EXPECT_EQ(Parsed(bytes), Corner());
  }
}

TEST(Pgm, NamesTheCauseOfARefusal) {
  EXPECT_THAT(Refusal("P2 3 1 255 0 128 255"), HasSubstr("the third at (2, 0); to make a board"));
  EXPECT_THAT(Refusal("P2 2 1 255 0 25500000000000"), HasSubstr("(1, 0) is past 255"));
  EXPECT_THAT(Refusal("P5 2 1 9 \xFF\x01"), HasSubstr("(0, 0) is past 9"));
  EXPECT_THAT(Refusal("P2 2 1 255 0 x"), HasSubstr("must be from 0 to 255"));
  EXPECT_THAT(Refusal("P2 2 1 65536 0 0"), HasSubstr("past the limit"));
  EXPECT_THAT(Refusal("P5 2 1 255 \xFF"), HasSubstr("too few"));
  EXPECT_THAT(Refusal("P5 1 1 255 \xFF\xFF"), HasSubstr("too many"));
  EXPECT_THAT(Refusal("P2 1 1 255 0\n255\n"), HasSubstr("too many"));
}

TEST(Pbm, IgnoresRawPadding) { EXPECT_EQ(Parsed("P4 3 2\n\xBF\x3F"), Corner()); }

TEST(Pbm, IgnoresTextAfterTheRaster) {
  for (const char* text : {"\n", "the end", "10 moves will do\n", "# 1 0 1\n", "caf\xC3\xA9\n"}) {
    EXPECT_EQ(Parsed(absl::StrCat(kCorner, text)), Corner());
    EXPECT_EQ(Parsed(AsRaw(Corner()) + text), Corner());
  }
}

TEST(Pbm, RefusesFurtherPixels) {
  for (const std::string& bytes :
       {kCorner + "0 1 0\n"s, kCorner + "# more\n1"s, "P1 3 2 1010011 text"s,
        AsRaw(Corner()) + "\0"s, AsRaw(Corner()) + "@", AsRaw(Corner()) + "\xE0"}) {
    EXPECT_THAT(Refusal(bytes), HasSubstr("too many pixels: the header says 3x2"));
  }
}

TEST(Pbm, NamesTheCauseOfARefusal) {
  EXPECT_THAT(Refusal(" \n"), HasSubstr("empty"));
  EXPECT_THAT(Refusal("3 2 101 001"), HasSubstr("not a PBM image"));
  EXPECT_THAT(Refusal("P6 1 1 255 abc"), HasSubstr("colour"));
  EXPECT_THAT(Refusal("GIF89a"), AllOf(HasSubstr("GIF"), HasSubstr("convert IMAGE")));
  EXPECT_THAT(Refusal("{\\rtf1 P1 1 1 1}"), HasSubstr("Rich Text"));
  EXPECT_THAT(Refusal("P1 3"), HasSubstr("no height"));
  EXPECT_THAT(Refusal("P1 -3 2"), HasSubstr("the width is '-3'"));
  EXPECT_THAT(Refusal("P1 3 0"), HasSubstr("the height is '0'"));
  EXPECT_THAT(Refusal("P1 99999999999999999999999 2"), HasSubstr("the width is '9999"));
  EXPECT_THAT(Refusal("P1 3 2 101 0x1"), HasSubstr("(1, 1) is 'x'"));
  EXPECT_THAT(Refusal("P1 3 2 101 0"), HasSubstr("ends after 4"));
  EXPECT_THAT(Refusal("P4 3 2 \xA0"), HasSubstr("ends after 3"));
}

TEST(Pbm, RefusesAHugeBoardBeforeAllocatingIt) {
  EXPECT_THAT(Refusal("P4 1000000 1000000 "), HasSubstr("past the limit"));
  EXPECT_THAT(Refusal("P1 4294967299 2 101001"), HasSubstr("past the limit"));
}

TEST(Pbm, ClaimsTheBoardsMemory) {
  MemoryBudget budget(Corner().bytes());
  MemoryClaim claim(budget);
  EXPECT_TRUE(ParseBoard(kCorner, "a.pbm", &claim).ok());
  EXPECT_EQ(claim.bytes(), Corner().bytes());
  EXPECT_TRUE(absl::IsResourceExhausted(ParseBoard(kCorner, "a.pbm", &claim).status()));
}

TEST(Pbm, ReadsBackWhatItWrites) {
  Random random(2);
  const Board board = RandomBoard(333, 222, 9000, random);
  const ScratchFolder folder;
  ASSERT_TRUE(WriteFile(PbmFile(board, folder.PathOf("a.pbm"))).ok());
  EXPECT_TRUE(ReadBoard(folder.PathOf("a.pbm")).value() == board);
}

TEST(Pbm, NamesAFileThatCannotBeReadOrWritten) {
  const ScratchFolder folder;
  EXPECT_THAT(ReadBoard(folder.PathOf("none.pbm")).status().ToString(),
              HasSubstr("none.pbm: No such file"));
  EXPECT_THAT(ReadBoard(folder.path()).status().ToString(), HasSubstr("Is a directory"));
  EXPECT_THAT(WriteFile(PbmFile(Corner(), folder.PathOf("no/a.pbm"))).ToString(),
              HasSubstr("a.pbm: No such file"));
  EXPECT_TRUE(absl::IsDataLoss(WriteFile(PbmFile(Corner(), "/dev/full"))));
}

TEST(Pbm, PuzzleNeedsEqualSizesButNotEqualBitCounts) {
  const ScratchFolder folder;
  const std::string start = folder.Write("start.pbm", kCorner);
  EXPECT_TRUE(ReadPuzzle(start, folder.Write("fewer.pbm", "P1 3 2 000 001")).ok());
  EXPECT_THAT(ReadPuzzle(start, folder.Write("tall.pbm", "P1 2 3 10 10 01")).status().ToString(),
              AllOf(HasSubstr("start.pbm is 3x2"), HasSubstr("tall.pbm is 2x3")));
}

}  // namespace
}  // namespace ice
