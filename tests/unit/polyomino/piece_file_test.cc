#include "common/polyomino/piece/piece_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bitset>

#include "absl/strings/str_cat.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

constexpr const char* kEll = "0100010001100000";

Validity ValidityOf(const std::string& text) {
  Input input(text, "pieces.txt");
  return Validate(input).value();
}

std::vector<std::string> Complaints(const std::string& text) {
  std::vector<std::string> complaints;
  Input input(text, "pieces.txt");
  const auto note = [&](uint64_t line, absl::string_view reason) {
    complaints.push_back(absl::StrCat(line, ": ", reason));
  };
  EXPECT_TRUE(Validate(input, note).ok());
  return complaints;
}

absl::StatusOr<uint64_t> DistinctIn(const std::string& text) {
  Input input(text, "pieces.txt");
  return CountDistinct(input);
}

std::string StraightLine(int size) { return LineOfShape(DrawnShape({std::string(size, '#')})); }

TEST(Validate, NamesEachInvalidLineAndItsReason) {
  EXPECT_THAT(Complaints(absl::StrCat(kEll, "\r\n\r\n010001000110000\r", "0100010001000000\n",
                                      "0100101001100000\n", LineOfShape(DrawnShape({"#.#", "###"})),
                                      "\n01000100 01100000\n\x01\n", kEll, ",")),
              ::testing::ElementsAre("3: its length, 15, is not the square of 4 to 10",
                                     "4: the number of ones is 3, not 4",
                                     "5: the number of ones is 5, not 4", "6: a row has a gap",
                                     "7: ' ' is not 0 or 1", "8: byte 0x01 is not 0 or 1",
                                     "9: ',' is not 0 or 1"));
  EXPECT_THAT(Complaints("0001111000000000"),
              ::testing::ElementsAre("1: the ones are not connected"));
}

TEST(Validate, AgreesWithTheOracleOnEveryLineOfSixteenDigits) {
  std::string text;
  Validity expected;
  for (unsigned bits = 0; bits < 1 << 16; ++bits) {
    const std::string line = std::bitset<16>(bits).to_string();
    const bool valid = std::popcount(bits) == 4 &&
                       NaiveFixedShapes(4).contains(ShapeOfLine(line)) &&
                       !NaiveHasRowGap(ShapeOfLine(line));
    ++(valid ? expected.valid : expected.invalid);
    text += line + "\n";
  }
  EXPECT_EQ(ValidityOf(text), expected);
}

TEST(Validate, TakesOnlySizesFourToTen) {
  for (int size = 1; size <= kMaxSize + 1; ++size) {
    EXPECT_EQ(ValidityOf(StraightLine(size)).valid, size >= 4 && size <= 10 ? 1 : 0) << size;
  }
  EXPECT_EQ(ValidityOf(std::string(1'000'000, '1') + "\n" + kEll), (Validity{1, 1}));
}

TEST(PieceFile, ReadsTheSameHoweverItWasSaved) {
  const std::string bar = StraightLine(5);
  const std::string spaces(100'000, ' ');
  std::string utf16 = "\xFF\xFE";
  for (const char c : absl::StrCat(kEll, "\r\n", bar)) utf16 += {c, '\0'};
  for (const std::string& text :
       {absl::StrCat(kEll, "\n", bar), absl::StrCat(kEll, "\r\n", bar, "\r\n\x1A"),
        absl::StrCat(kEll, "\r", bar, "\r"), absl::StrCat("\uFEFF", kEll, "\n\uFEFF", bar),
        absl::StrCat("\n \n\t", kEll, " \u00A0\n\n", bar, "  \n\n"),
        absl::StrCat(spaces, kEll, spaces, "\n", bar), utf16}) {
    EXPECT_EQ(ValidityOf(text), (Validity{2, 0}));
    EXPECT_EQ(DistinctIn(text).value(), 2);
  }
  EXPECT_EQ(ValidityOf(""), Validity{});
  EXPECT_EQ(DistinctIn("").value(), 0);
}

TEST(PieceFile, RefusesWhatIsNoPlainTextInOneEncoding) {
  const std::string line = absl::StrCat(kEll, "\r\n");
  std::string utf16;
  for (const char c : line) utf16 += {c, '\0'};
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {line + utf16, "line 2: this is not plain text"},
           {absl::StrCat(line, "\xFF\xFE", utf16), "line 2: this is not plain text"},
           {absl::StrCat("\xFF\xFE", utf16, line), "line 2: this is not plain text"},
           {utf16, "line 1: this is not plain text"},
           {"{\\rtf1\n" + line + "}", "Rich Text"},
           {"\x1F\x8B\x08", "gzip"}}) {
    Input input(text, "pieces.txt");
    EXPECT_THAT(Validate(input).status().ToString(), ::testing::HasSubstr(cause));
    EXPECT_THAT(DistinctIn(text).status().ToString(), ::testing::HasSubstr(cause));
  }
}

TEST(CountDistinct, FindsTheFreePiecesAmongTheFixedOnesOfMixedSizes) {
  std::string text;
  uint64_t expected = 0;
  for (int size = 1; size <= 8; ++size) {
    for (const Shape& shape : NaiveFixedShapes(size)) text += LineOfShape(shape) + "\n";
    expected += NaivePieces(size, "free").size();
  }
  EXPECT_EQ(DistinctIn(text).value(), expected);
}

TEST(CountDistinct, ShiftsPiecesAndTakesTheLargestSize) {
  EXPECT_EQ(DistinctIn(absl::StrCat(kEll, "\n0000000001110100\n")).value(), 1);
  std::string text;
  for (int bump = 0; bump < kMaxSize - 1; ++bump) {
    const Shape shape = DrawnShape({std::string(kMaxSize - 1, '#'), std::string(bump, '.') + "#"});
    for (const Shape& turned : Orientations(shape)) text += LineOfShape(turned) + "\n";
  }
  EXPECT_EQ(DistinctIn(text + StraightLine(kMaxSize)).value(), kMaxSize / 2 + 1);
}

TEST(CountDistinct, NamesTheFirstLineThatIsNoPiece) {
  EXPECT_EQ(
      DistinctIn(absl::StrCat(kEll, "\n\n1001\nx")).status(),
      absl::InvalidArgumentError("pieces.txt: line 3 is not a piece: the ones are not connected"));
  EXPECT_THAT(std::string(DistinctIn(StraightLine(kMaxSize + 1)).status().message()),
              ::testing::HasSubstr("is not the square of 1 to 32"));
}

}  // namespace
}  // namespace ice::polyomino
