#include <cstdint>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/board/readers/netpbm_raster.h"
#include "common/board/readers/readers.h"

namespace ice {
namespace {

constexpr int64_t kLargestWhite = 65535;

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

  FirstByte SkipToRawRaster() {
    if (input_.Peek() == '#') input_.SkipToLineEnd();
    if (input_.Peek() == Input::kEnd) return FirstByte::kPixel;
    const bool crlf = AtCrlf();
    input_.Skip(crlf && line_end_ == LineEnd::kCrlf ? 2 : 1);
    return crlf && line_end_ == LineEnd::kOther ? FirstByte::kMayEndTheHeader : FirstByte::kPixel;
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
      } else {
        return;
      }
    }
  }

  Input& input_;
  LineEnd line_end_ = LineEnd::kOther;
};

absl::Status ReadRaster(char kind, HeaderReader& header, Input& input, Board& board) {
  if (kind == '1') return ReadPlainBits(input, board);
  if (kind == '4') return ReadRawBits(input, board, header.SkipToRawRaster());
  ICE_ASSIGN_OR_RETURN(const int64_t white, header.ReadNumber("value of white", kLargestWhite));
  if (white > kLargestWhite) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the value of white is %d, past the limit of %d", white, kLargestWhite));
  }
  if (kind == '2') return ReadPlainGreys(input, board, static_cast<int>(white));
  // A grey LF would be neither black nor white, unless white is that dark.
  if (header.SkipToRawRaster() == FirstByte::kMayEndTheHeader && white != '\n') input.Skip();
  return ReadRawGreys(input, board, static_cast<int>(white));
}

}  // namespace

bool BeginsNetpbm(absl::string_view bytes) {
  return bytes.size() >= 2 && absl::ascii_toupper(bytes[0]) == 'P' &&
         absl::StrContains("1245", bytes[1]);
}

absl::StatusOr<Board> ReadNetpbm(Input& input, MemoryClaim& claim) {
  const char kind = input.Ahead(2)[1];
  input.Skip(2);
  HeaderReader header(input);
  ICE_ASSIGN_OR_RETURN(const int64_t width, header.ReadNumber("width", Board::kMaxSide));
  ICE_ASSIGN_OR_RETURN(const int64_t height, header.ReadNumber("height", Board::kMaxSide));
  ICE_ASSIGN_OR_RETURN(Board board, AllocateBoard(width, height, claim));
  ICE_RETURN_IF_ERROR(ReadRaster(kind, header, input, board));
  return board;
}

bool BeginsAnotherImage(absl::string_view rest) {
  rest = absl::StripLeadingAsciiWhitespace(rest);
  if (rest.size() < 3 || rest[0] != 'P' || rest[1] < '1' || rest[1] > '7') return false;
  if (rest[2] == '\n' || rest[2] == '#') return true;
  const absl::string_view next = absl::StripLeadingAsciiWhitespace(rest.substr(2));
  return absl::ascii_isspace(rest[2]) && !next.empty() &&
         (absl::ascii_isdigit(next[0]) || next[0] == '#');
}

absl::Status TooFewPixels(const Board& board, Cell missing) {
  return absl::InvalidArgumentError(absl::StrFormat(
      "too few pixels: the header says %dx%d, which is %d, but the file ends after %d",
      board.width(), board.height(), board.area(), int64_t{missing.y} * board.width() + missing.x));
}

absl::Status TooManyPixels(const Board& board) {
  return absl::InvalidArgumentError(
      absl::StrFormat("too many pixels: the header says %dx%d, but more follow the last row",
                      board.width(), board.height()));
}

}  // namespace ice
