#include <cstdint>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/board/readers/netpbm_raster.h"
#include "common/board/readers/readers.h"

namespace ice {
namespace {

constexpr int64_t kLargestWhite = 65535;

// Of the whole lines at the front of `text` that are comments.
size_t LengthOfComments(absl::string_view text) {
  size_t length = 0;
  while (true) {
    const size_t mark = text.find_first_not_of(" \t", length);
    const size_t end = text.find('\n', length);
    if (end == absl::string_view::npos || text[mark] != '#') return length;
    length = end + 1;
  }
}

// Reads the numbers after the magic, and notes how the lines between them end.
class HeaderReader {
 public:
  explicit HeaderReader(Input& input) : input_(input) {}

  // `most` is only for the message.
  absl::StatusOr<int64_t> ReadNumber(absl::string_view name, int64_t most) {
    constexpr size_t kLongestQuoted = 18;  // Any number this long fits in 64 bits.
    SkipToWord();
    std::string word;
    for (; word.size() < kLongestQuoted; input_.Skip()) {
      const int byte = input_.Peek();
      if (byte == Input::kEnd || byte == '#' || absl::ascii_isspace(byte)) break;
      if (byte >= 0x80 && SkipBlank(input_)) break;
      word += static_cast<char>(byte);
    }
    if (word.empty()) return absl::InvalidArgumentError(absl::StrCat("the header has no ", name));
    int64_t number = 0;
    if (word.size() == kLongestQuoted || !absl::SimpleAtoi(word, &number) || number < 1) {
      return absl::InvalidArgumentError(
          absl::StrFormat("the %s is '%s', but must be a whole number from 1 to %d", name,
                          absl::CHexEscape(word), most));
    }
    return number;
  }

  // Skips what surely ends the header, and returns how many more bytes may: see RawRaster.
  size_t SkipToRawRaster() {
    const bool has_comment = input_.Peek() == '#';
    if (has_comment) input_.SkipToLineEnd();
    if (input_.Peek() == Input::kEnd) return 0;
    const bool crlf = AtCrlf();
    input_.Skip(crlf && line_end_ == LineEnd::kCrlf ? 2 : 1);
    const size_t line_feed = crlf && line_end_ == LineEnd::kOther ? 1 : 0;
    const absl::string_view rest = input_.Ahead(Input::kBufferBytes).substr(line_feed);
    if (const size_t comments = LengthOfComments(rest); comments > 0) return line_feed + comments;
    if (!has_comment || line_feed > 0 || rest.empty()) return line_feed;
    if (line_end_ == LineEnd::kCrlf && AtCrlf()) return 2;
    return absl::ascii_isspace(rest.front()) ? 1 : 0;
  }

 private:
  enum class LineEnd : uint8_t { kOther, kCr, kCrlf };

  bool AtCrlf() { return absl::StartsWith(input_.Ahead(2), "\r\n"); }

  void SkipToWord() {
    for (int byte = input_.Peek(); byte != Input::kEnd; byte = input_.Peek()) {
      if (byte == '\r') line_end_ = AtCrlf() ? LineEnd::kCrlf : LineEnd::kCr;
      if (byte == '#') {
        input_.SkipToLineEnd();
      } else if (absl::ascii_isspace(byte)) {
        input_.Skip();
      } else if (!SkipBlank(input_)) {
        return;
      }
    }
  }

  Input& input_;
  LineEnd line_end_ = LineEnd::kOther;
};

absl::StatusOr<RasterSize> ReadSize(HeaderReader& header) {
  ICE_ASSIGN_OR_RETURN(const int64_t width, header.ReadNumber("width", Board::kMaxSide));
  ICE_ASSIGN_OR_RETURN(const int64_t height, header.ReadNumber("height", Board::kMaxSide));
  ICE_RETURN_IF_ERROR(Board::CheckSize(width, height));
  return RasterSize{static_cast<int>(width), static_cast<int>(height)};
}

absl::StatusOr<int> ReadWhite(HeaderReader& header) {
  ICE_ASSIGN_OR_RETURN(const int64_t white, header.ReadNumber("value of white", kLargestWhite));
  if (white <= kLargestWhite) return static_cast<int>(white);
  return absl::InvalidArgumentError(
      absl::StrFormat("the value of white is %d, past the limit of %d", white, kLargestWhite));
}

bool BeginsWithMagic(Input& input, absl::string_view digits) {
  const absl::string_view bytes = input.Ahead(2);
  return bytes.size() >= 2 && absl::ascii_toupper(bytes[0]) == 'P' &&
         absl::StrContains(digits, bytes[1]);
}

}  // namespace

bool BeginsPbm(Input& input) { return BeginsWithMagic(input, "14"); }
bool BeginsPgm(Input& input) { return BeginsWithMagic(input, "25"); }

absl::StatusOr<Board> ReadPbm(Input& input, MemoryClaim& claim) {
  const bool plain = BeginsWithMagic(input, "1");
  input.Skip(2);
  HeaderReader header(input);
  ICE_ASSIGN_OR_RETURN(const RasterSize size, ReadSize(header));
  ICE_ASSIGN_OR_RETURN(Board board, AllocateBoard(size.width, size.height, claim));
  if (plain) {
    ICE_RETURN_IF_ERROR(ReadPlainBits(input, board));
    return board;
  }
  RawRaster raster(input, claim);
  const size_t row_bytes = (size.width + 7) / 8;
  ICE_RETURN_IF_ERROR(raster.FindStart(row_bytes * size.height, header.SkipToRawRaster()));
  ICE_RETURN_IF_ERROR(ReadRawBits(raster, board));
  return board;
}

absl::Status ReadPgm(Input& input, MemoryClaim& claim, PixelSink& sink) {
  const bool plain = BeginsWithMagic(input, "2");
  input.Skip(2);
  HeaderReader header(input);
  ICE_ASSIGN_OR_RETURN(const RasterSize size, ReadSize(header));
  ICE_ASSIGN_OR_RETURN(const int white, ReadWhite(header));
  ICE_RETURN_IF_ERROR(sink.Begin(size.width, size.height));
  if (plain) return ReadPlainGreys(input, size, white, sink);
  RawRaster raster(input, claim);
  const size_t row_bytes = BytesOfRawGrey(white) * size.width;
  ICE_RETURN_IF_ERROR(raster.FindStart(row_bytes * size.height, header.SkipToRawRaster()));
  return ReadRawGreys(raster, size, white, sink);
}

absl::Status TooFewPixels(RasterSize size, Cell missing) {
  return absl::InvalidArgumentError(absl::StrFormat(
      "too few pixels: the header says %dx%d, which is %d, but the file ends after %d", size.width,
      size.height, int64_t{size.width} * size.height, int64_t{missing.y} * size.width + missing.x));
}

absl::Status TooManyPixels(RasterSize size) {
  return absl::InvalidArgumentError(
      absl::StrFormat("too many pixels: the header says %dx%d, but more follow the last row",
                      size.width, size.height));
}

}  // namespace ice
