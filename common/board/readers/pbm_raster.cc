#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "common/board/readers/netpbm_raster.h"
#include "common/board/readers/readers.h"

namespace ice {
namespace {

static_assert(std::endian::native == std::endian::little, "pixels are read a word at a time");

bool IsPixel(int byte) { return byte == '0' || byte == '1'; }
bool IsSpace(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

uint64_t WordAt(const char* text) {
  uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  return word;
}

// Sixteen pixels, if the 32 bytes have the form "0 1 1 0 ".
struct SpacedRun {
  static constexpr int kPixels = 16;
  static constexpr size_t kBytes = 32;

  static std::optional<uint64_t> Decode(const char* text) {
    constexpr uint64_t kZeros = 0x2030203020302030;
    constexpr uint64_t kPixelBits = 0x0001000100010001;
    const uint64_t a = WordAt(text) ^ kZeros;
    const uint64_t b = WordAt(text + 8) ^ kZeros;
    const uint64_t c = WordAt(text + 16) ^ kZeros;
    const uint64_t d = WordAt(text + 24) ^ kZeros;
    if (((a | b | c | d) & ~kPixelBits) != 0) return std::nullopt;
    // Pixel 4i + j is now bit 4i of quarter j, and the product lays the quarters over each other.
    return (a | b << 4 | c << 8 | d << 12) * 0x0001000200040008 >> 48;
  }
};

// Eight pixels, if the 8 bytes have the form "0110".
struct PackedRun {
  static constexpr int kPixels = 8;
  static constexpr size_t kBytes = 8;

  static std::optional<uint64_t> Decode(const char* text) {
    const uint64_t pixels = WordAt(text) ^ 0x3030303030303030;
    if ((pixels & ~uint64_t{0x0101010101010101}) != 0) return std::nullopt;
    return pixels * 0x0102040810204080 >> 56;
  }
};

// Moves whole runs from the front of `text` into the row from `x` on. Returns the next x.
template <typename Run>
int TakeRuns(absl::string_view& text, std::span<uint64_t> row, int x, int width) {
  for (; x + Run::kPixels <= width && text.size() >= Run::kBytes; x += Run::kPixels) {
    const std::optional<uint64_t> pixels = Run::Decode(text.data());
    if (!pixels) break;
    const unsigned word = static_cast<unsigned>(x) / Board::kWordBits;
    const unsigned shift = static_cast<unsigned>(x) % Board::kWordBits;
    row[word] |= *pixels << shift;
    if (shift + Run::kPixels > Board::kWordBits) {
      row[word + 1] |= *pixels >> (Board::kWordBits - shift);
    }
    text.remove_prefix(Run::kBytes);
  }
  return x;
}

// Takes buffered pixels of the row from `cell` on, until something other than a pixel or white
// space comes. Returns the next x.
int TakePixels(Input& input, Board& board, Cell cell) {
  const absl::string_view buffered = input.Ahead();
  const std::span<uint64_t> row = board.Row(cell.y);
  absl::string_view text = buffered;
  while (true) {
    cell.x = TakeRuns<SpacedRun>(text, row, cell.x, board.width());
    cell.x = TakeRuns<PackedRun>(text, row, cell.x, board.width());
    if (cell.x == board.width() || text.empty() || !IsPixel(text.front())) break;
    if (text.front() == '1') board.Set(cell);
    ++cell.x;
    text.remove_prefix(1);
    while (cell.x < board.width() && !text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  }
  input.Skip(buffered.size() - text.size());
  return cell.x;
}

// A later line such as "10 moves are enough" is a note, though it begins with a pixel.
bool PlainPixelsFollow(Input& input) {
  while (input.Peek() == ' ' || input.Peek() == '\t') input.Skip();
  if (IsPixel(input.Peek())) return true;
  SkipFiller(input);
  if (!IsPixel(input.Peek())) return false;
  while (IsPixel(input.Peek()) || input.Peek() == ' ' || input.Peek() == '\t') input.Skip();
  return input.Peek() == Input::kEnd || input.Peek() == '#' || IsSpace(input.Peek());
}

uint64_t MirrorEachByte(uint64_t word) {
  word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
  word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
  return (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
}

RasterSize SizeOf(const Board& board) { return {board.width(), board.height()}; }

}  // namespace

absl::Status ReadPlainBits(Input& input, Board& board) {
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); x = TakePixels(input, board, {x, y})) {
      SkipFiller(input);
      if (input.Peek() == Input::kEnd) return TooFewPixels(SizeOf(board), {x, y});
      if (!IsPixel(input.Peek())) {
        return absl::InvalidArgumentError(
            absl::StrFormat("the pixel at (%d, %d) is '%s', but must be 0 or 1", x, y,
                            absl::CHexEscape(input.Ahead().substr(0, 1))));
      }
    }
  }
  return PlainPixelsFollow(input) ? TooManyPixels(SizeOf(board)) : absl::OkStatus();
}

absl::Status ReadRawBits(RawRaster& raster, Board& board) {
  const size_t row_bytes = (board.width() + 7) / 8;
  for (int y = 0; y < board.height(); ++y) {
    const std::span<uint64_t> row = board.Row(y);
    const size_t fetched = raster.Read({reinterpret_cast<char*>(row.data()), row_bytes});
    if (fetched < row_bytes) return TooFewPixels(SizeOf(board), {8 * static_cast<int>(fetched), y});
    for (uint64_t& word : row) word = MirrorEachByte(word);
    row.back() &= ~uint64_t{0} >> (-board.width() & (Board::kWordBits - 1));
  }
  const int padding = (1 << (row_bytes * 8 - board.width())) - 1;
  return raster.PixelsFollow(row_bytes, padding) ? TooManyPixels(SizeOf(board)) : absl::OkStatus();
}

}  // namespace ice
