#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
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

absl::Status StoreGrey(int grey, int white, Cell pixel, Board& board) {
  if (grey == 0) board.Set(pixel);
  return grey == 0 || grey == white ? absl::OkStatus() : NotBlackOrWhite(pixel);
}

// A later line such as "10 moves are enough" is a note, though it begins with a number.
bool PlainGreysFollow(Input& input) {
  SkipFiller(input);
  if (!AtDigit(input)) return false;
  while (AtDigit(input) || input.Peek() == ' ' || input.Peek() == '\t') input.Skip();
  return input.Peek() == Input::kEnd || input.Peek() == '#' || absl::ascii_isspace(input.Peek());
}

}  // namespace

absl::Status ReadPlainGreys(Input& input, Board& board, int white) {
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) {
      SkipFiller(input);
      if (input.Peek() == Input::kEnd) return TooFewPixels(board, {x, y});
      if (!AtDigit(input)) {
        return absl::InvalidArgumentError(
            absl::StrFormat("the pixel at (%d, %d) is '%s', but must be 0 or %d", x, y,
                            absl::CHexEscape(input.Ahead().substr(0, 1)), white));
      }
      ICE_RETURN_IF_ERROR(StoreGrey(TakePlainGrey(input, white), white, {x, y}, board));
    }
  }
  return PlainGreysFollow(input) ? TooManyPixels(board) : absl::OkStatus();
}

absl::Status ReadRawGreys(Input& input, Board& board, int white) {
  const size_t pixel_bytes = white > 0xFF ? 2 : 1;
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) {
      const absl::string_view pixel = input.Ahead(pixel_bytes).substr(0, pixel_bytes);
      if (pixel.size() < pixel_bytes) return TooFewPixels(board, {x, y});
      int grey = 0;
      for (const char byte : pixel) grey = grey << 8 | static_cast<unsigned char>(byte);
      input.Skip(pixel_bytes);
      ICE_RETURN_IF_ERROR(StoreGrey(grey, white, {x, y}, board));
    }
  }
  const int next = input.Peek();
  const bool pixels_follow = next == 0 || next == (white > 0xFF ? white >> 8 : white);
  return pixels_follow ? TooManyPixels(board) : absl::OkStatus();
}

}  // namespace ice
