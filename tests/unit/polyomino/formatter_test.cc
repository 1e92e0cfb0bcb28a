#include "common/polyomino/piece/formatter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

absl::StatusOr<std::string> Printed(Format format, const std::vector<Shape>& shapes, int size) {
  std::string text;
  const auto formatter = Formatter::For(format, size, [&](absl::string_view more) {
    EXPECT_EQ(more.back(), '\n');
    text += std::string(more);
    return absl::OkStatus();
  });
  std::vector<Square> squares;
  for (const Shape& shape : shapes) std::ranges::copy(SquaresOf(shape), back_inserter(squares));
  absl::Status status = formatter->Add(squares);
  if (status.ok()) status = formatter->Finish();
  if (!status.ok()) return status;
  return text;
}

std::vector<Shape> Trominoes() { return {DrawnShape({"###"}), DrawnShape({".#", "##"})}; }

TEST(Formatter, WritesALineOfDigitsForEachPieceAcrossManyBuffers) {
  EXPECT_EQ(*Printed(Format::kBits, Trominoes(), 3), "111000000\n010110000\n");
  const std::vector<Shape> shapes(NaiveFixedShapes(8).begin(), NaiveFixedShapes(8).end());
  std::string expected;
  for (const Shape& shape : shapes) expected += LineOfShape(shape) + "\n";
  EXPECT_TRUE(*Printed(Format::kBits, shapes, 8) == expected);
}

TEST(Formatter, DrawsEachPieceInItsOwnBox) {
  EXPECT_EQ(*Printed(Format::kArt, Trominoes(), 3), "###\n\n.#\n##\n\n");
}

TEST(Formatter, CentresEachPieceInASlotOfTheSheet) {
  using ::testing::HasSubstr;
  const std::string sheet = *Printed(Format::kSvg, Trominoes(), 3);
  EXPECT_THAT(sheet, HasSubstr(R"(viewBox="0 0 8 3")"));
  EXPECT_THAT(sheet, HasSubstr("translate(0.5 1)"));
  EXPECT_THAT(sheet, HasSubstr("translate(5 0.5)"));
  EXPECT_THAT(sheet, HasSubstr(R"(d="M0 1h1v1h-1zM1 0h1v1h-1zM1 1h1v1h-1z")"));
  EXPECT_THAT(*Printed(Format::kSvg, {}, 3), ::testing::EndsWith("</svg>\n"));
}

TEST(Formatter, RefusesToOverfillASheet) {
  const std::vector<Shape> shapes(kMaxSheetPieces + 1, DrawnShape({"#"}));
  EXPECT_EQ(Printed(Format::kSvg, shapes, 1).status().code(), absl::StatusCode::kInvalidArgument);
}

}  // namespace
}  // namespace ice::polyomino
