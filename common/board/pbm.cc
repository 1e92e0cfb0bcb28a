#include "common/board/pbm.h"

#include <unistd.h>

#include <array>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/byte_size.h"
#include "common/base/input.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/board/pbm_raster.h"

namespace ice {
namespace {

struct OtherFormat {
  absl::string_view signature;
  absl::string_view name;
};

constexpr std::array kOtherFormats = std::to_array<OtherFormat>({
    {"P2", "a greyscale image (P2)"},
    {"P5", "a greyscale image (P5)"},
    {"P3", "a colour image (P3)"},
    {"P6", "a colour image (P6)"},
    {"P7", "a PAM image (P7)"},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"GIF8", "a GIF image"},
    {"\x1F\x8B", "compressed with gzip"},
});

enum class Raster : uint8_t { kPlain, kRaw };

absl::StatusOr<Raster> ReadMagic(Input& input) {
  SkipPbmFiller(input);
  const absl::string_view first = input.Ahead(4);
  if (first.empty()) return absl::InvalidArgumentError("the file is empty");
  if (absl::StartsWithIgnoreCase(first, "P1") || absl::StartsWithIgnoreCase(first, "P4")) {
    input.Skip(2);
    return first[1] == '1' ? Raster::kPlain : Raster::kRaw;
  }
  for (const auto& [signature, name] : kOtherFormats) {
    if (absl::StartsWith(first, signature)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the file is ", name, "; convert it to a black and white PBM image (P1 or P4)"));
    }
  }
  return absl::InvalidArgumentError("not a PBM image: it does not begin with P1 or P4");
}

absl::StatusOr<int64_t> ReadSide(Input& input, absl::string_view side) {
  constexpr size_t kLongestQuoted = 18;  // Any number this long fits in 64 bits.
  SkipPbmFiller(input);
  std::string word;
  for (; word.size() < kLongestQuoted; input.Skip()) {
    const int byte = input.Peek();
    if (byte == Input::kEnd || byte == '#' || absl::ascii_isspace(byte)) break;
    word += static_cast<char>(byte);
  }
  if (word.empty()) return absl::InvalidArgumentError(absl::StrCat("the header has no ", side));
  int64_t length = 0;
  if (word.size() == kLongestQuoted || !absl::SimpleAtoi(word, &length) || length < 1) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the %s is '%s', but must be a whole number from 1 to %d", side,
                        absl::CHexEscape(word), Board::kMaxSide));
  }
  return length;
}

// One white space ends a raw header: the raster may begin with a byte that looks like more of it.
void SkipRawHeaderEnd(Input& input) {
  if (input.Peek() == '#') input.SkipToLineEnd();
  const absl::string_view next = input.Ahead(2);
  if (!next.empty()) input.Skip(absl::StartsWith(next, "\r\n") ? 2 : 1);
}

absl::StatusOr<Board> AllocateBoard(int64_t width, int64_t height, MemoryClaim* claim) {
  ICE_RETURN_IF_ERROR(Board::CheckSize(width, height));
  const size_t bytes =
      (width + Board::kWordBits - 1) / Board::kWordBits * height * sizeof(uint64_t);
  if (claim != nullptr && !claim->Grow(bytes)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the board takes ", FormatByteSize(bytes), ", past the memory limit"));
  }
  return Board(static_cast<int>(width), static_cast<int>(height));
}

absl::StatusOr<Board> ReadImage(Input& input, MemoryClaim* claim) {
  ICE_ASSIGN_OR_RETURN(const Raster raster, ReadMagic(input));
  ICE_ASSIGN_OR_RETURN(const int64_t width, ReadSide(input, "width"));
  ICE_ASSIGN_OR_RETURN(const int64_t height, ReadSide(input, "height"));
  ICE_ASSIGN_OR_RETURN(Board board, AllocateBoard(width, height, claim));
  if (raster == Raster::kPlain) {
    ICE_RETURN_IF_ERROR(ReadPlainRaster(input, board));
  } else {
    SkipRawHeaderEnd(input);
    ICE_RETURN_IF_ERROR(ReadRawRaster(input, board));
  }
  return board;
}

absl::StatusOr<Board> ReadNamedImage(Input& input, MemoryClaim* claim) {
  absl::StatusOr<Board> board = ReadImage(input, claim);
  ICE_RETURN_IF_ERROR(input.Explain(board.status()));
  return board;
}

std::string HeaderOf(const Board& board) {
  return absl::StrCat("P1 ", board.width(), " ", board.height(), "\n");
}

void AppendRow(const Board& board, int y, std::string& text) {
  size_t at = text.size();
  text.append(size_t{2} * board.width(), ' ');
  for (int x = 0; x < board.width(); ++x, at += 2) text[at] = board.Has({x, y}) ? '1' : '0';
  text.back() = '\n';
}

absl::Status StreamPbm(const Board& board, int descriptor, absl::string_view name) {
  constexpr size_t kBytesPerWrite = size_t{64} << 10;
  std::string text = HeaderOf(board);
  for (int y = 0; y < board.height(); ++y) {
    AppendRow(board, y, text);
    if (text.size() < kBytesPerWrite) continue;
    ICE_RETURN_IF_ERROR(WriteAll(descriptor, text, name));
    text.clear();
  }
  return WriteAll(descriptor, text, name);
}

}  // namespace

absl::StatusOr<Board> ReadPbm(const std::string& path, MemoryClaim* claim) {
  Input input(path);
  return ReadNamedImage(input, claim);
}

absl::StatusOr<Board> ParsePbm(absl::string_view bytes, absl::string_view name,
                               MemoryClaim* claim) {
  Input input(bytes, name);
  return ReadNamedImage(input, claim);
}

absl::StatusOr<Puzzle> ReadPuzzle(const std::string& start_path, const std::string& end_path,
                                  MemoryClaim* claim) {
  if (start_path == "-" && end_path == "-") {
    return absl::InvalidArgumentError("only one board can come from standard input");
  }
  ICE_ASSIGN_OR_RETURN(Board start, ReadPbm(start_path, claim));
  ICE_ASSIGN_OR_RETURN(Board end, ReadPbm(end_path, claim));
  if (start.width() != end.width() || start.height() != end.height()) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the boards differ in size: %s is %dx%d and %s is %dx%d", Input::NameOf(start_path),
        start.width(), start.height(), Input::NameOf(end_path), end.width(), end.height()));
  }
  return Puzzle{std::move(start), std::move(end)};
}

std::string FormatPbm(const Board& board) {
  std::string text = HeaderOf(board);
  for (int y = 0; y < board.height(); ++y) AppendRow(board, y, text);
  return text;
}

absl::Status WritePbm(const Board& board, const std::string& path) {
  if (path == "-") return StreamPbm(board, STDOUT_FILENO, "standard output");
  return WriteFile(path, [&](int file) { return StreamPbm(board, file, path); });
}

}  // namespace ice
