#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "common/board/readers/netpbm_raster.h"
#include "common/board/readers/readers.h"

namespace ice {
namespace {

bool AtDigit(Input& input) { return input.Peek() >= '0' && input.Peek() <= '9'; }

// A value past `white` comes back as some other value past it.
int TakePlainGrey(Input& input, int white) {
  int grey = 0;
  for (; AtDigit(input); input.Skip()) grey = std::min(10 * grey + input.Peek() - '0', white + 1);
  return grey;
}

Colour ColourOfGrey(unsigned grey, unsigned white) {
  return Colour::Grey(static_cast<uint16_t>(grey * Colour::kFull / white));
}

absl::Status PastWhite(Cell pixel, int white) {
  return absl::InvalidArgumentError(absl::StrFormat(
      "the pixel at (%d, %d) is past %d, the header's value of white", pixel.x, pixel.y, white));
}

// A later line such as "10 moves are enough" is a note, though it begins with a number.
bool PlainGreysFollow(Input& input) {
  SkipFiller(input);
  if (!AtDigit(input)) return false;
  while (AtDigit(input) || input.Peek() == ' ' || input.Peek() == '\t') input.Skip();
  return input.Peek() == Input::kEnd || input.Peek() == '#' || absl::ascii_isspace(input.Peek());
}

}  // namespace

absl::Status ReadPlainGreys(Input& input, RasterSize size, int white, PixelSink& sink) {
  std::vector<Colour> row(size.width);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      SkipFiller(input);
      if (input.Peek() == Input::kEnd) return TooFewPixels(size, {x, y});
      if (!AtDigit(input)) {
        return absl::InvalidArgumentError(
            absl::StrFormat("the pixel at (%d, %d) is '%s', but must be from 0 to %d", x, y,
                            absl::CHexEscape(input.Ahead().substr(0, 1)), white));
      }
      const int grey = TakePlainGrey(input, white);
      if (grey > white) return PastWhite({x, y}, white);
      row[x] = ColourOfGrey(grey, white);
    }
    sink.Add({0, y}, 1, row);
  }
  return PlainGreysFollow(input) ? TooManyPixels(size) : absl::OkStatus();
}

absl::Status ReadRawGreys(RawRaster& raster, RasterSize size, int white, PixelSink& sink) {
  const size_t pixel_bytes = BytesOfRawGrey(white);
  std::string bytes(size.width * pixel_bytes, '\0');
  std::vector<Colour> row(size.width);
  for (int y = 0; y < size.height; ++y) {
    const auto pixels = static_cast<int>(raster.Read(bytes) / pixel_bytes);
    if (pixels < size.width) return TooFewPixels(size, {pixels, y});
    for (int x = 0; x < size.width; ++x) {
      int grey = static_cast<unsigned char>(bytes[x * pixel_bytes]);
      if (pixel_bytes == 2) grey = grey << 8 | static_cast<unsigned char>(bytes[2 * x + 1]);
      if (grey > white) return PastWhite({x, y}, white);
      row[x] = ColourOfGrey(grey, white);
    }
    sink.Add({0, y}, 1, row);
  }
  return raster.PixelsFollow(bytes.size(), /*padding=*/0) ? TooManyPixels(size) : absl::OkStatus();
}

}  // namespace ice
