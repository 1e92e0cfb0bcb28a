#include "common/proof/check/lines.h"

#include <algorithm>
#include <charconv>
#include <new>

#include "common/proof/check/require.h"

namespace ice::check {
namespace {

// With these limits a small file cannot unpack into a long wait: all else that it holds is a claim
// that is checked, and that cannot be made twice.
constexpr size_t kMaxLineBytes = size_t{4} << 20;
constexpr size_t kMaxWordBytes = 16;
constexpr size_t kMaxPaddingBytes = size_t{1} << 16;  // Blank lines and runs of spaces, in all.
constexpr int kMaxZstdWindowLog = 23;

bool IsSpace(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

}  // namespace

Lines::Lines(std::string_view bytes) : bytes_(bytes) {
  if (!IsCompressed(bytes)) {
    ahead_ = bytes;
    return;
  }
  zstd_.reset(ZSTD_createDCtx());
  if (!zstd_) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(zstd_.get(), ZSTD_d_windowLogMax, kMaxZstdWindowLog);
  packed_ = {bytes.data(), bytes.size(), 0};
  unpacked_.resize(ZSTD_DStreamOutSize());
}

void Lines::Unpack() {
  while (ahead_.empty() && (packed_.pos < packed_.size || in_frame_)) {
    ZSTD_outBuffer text = {unpacked_.data(), unpacked_.size(), 0};
    const size_t result = ZSTD_decompressStream(zstd_.get(), &text, &packed_);
    in_frame_ = result != 0;
    const bool cut = in_frame_ && text.pos == 0 && packed_.pos == packed_.size;
    Require(ZSTD_isError(result) == 0 && !cut, "the compressed data is damaged or cut short");
    ahead_ = {unpacked_.data(), text.pos};
  }
}

bool Lines::FetchLine() {
  line_.clear();
  ++number_;
  for (Unpack(); !ahead_.empty(); Unpack()) {
    const size_t end = std::min(ahead_.find('\n'), ahead_.size());
    Require(line_.size() + end <= kMaxLineBytes, "the line is too long");
    line_ += ahead_.substr(0, end);
    const bool complete = end < ahead_.size();
    ahead_.remove_prefix(complete ? end + 1 : end);
    if (complete) return true;
  }
  return !line_.empty();
}

void Lines::SkipSpaces() {
  const size_t spaces = std::ranges::find_if_not(words_, IsSpace) - words_.begin();
  words_.remove_prefix(spaces);
  if (spaces > 1) padding_ += spaces - 1;
  Require(padding_ <= kMaxPaddingBytes, "there is too much white space");
}

bool Lines::TryNext() {
  Require(!has_more_words(), "the line has words left over");
  for (; FetchLine(); ++padding_) {
    words_ = line_;
    SkipSpaces();
    if (has_more_words()) return true;
  }
  return false;
}

void Lines::Next() { Require(TryNext(), "the certificate is cut short"); }

void Lines::RewindTo(int64_t number) {
  *this = Lines(bytes_);
  while (number_ < number) FetchLine();
}

std::string_view Lines::ReadWord() {
  const std::string_view word(words_.begin(), std::ranges::find_if(words_, IsSpace));
  Require(word.size() <= kMaxWordBytes, "a word is too long");
  words_.remove_prefix(word.size());
  SkipSpaces();
  return word;
}

int64_t Lines::ReadNumber() {
  const std::string_view word = ReadWord();
  int64_t number = -1;
  const char* const stop = std::from_chars(word.data(), word.data() + word.size(), number).ptr;
  const bool whole = stop == word.data() + word.size();
  Require(whole && number >= 0, "a whole number is missing");
  return number;
}

Cell Lines::ReadCell(Rectangle within) {
  const int64_t x = ReadNumber();
  const int64_t y = ReadNumber();
  Require(
      x >= within.x && x < within.x + within.width && y >= within.y && y < within.y + within.height,
      "a cell is out of bounds");
  return {static_cast<int>(x), static_cast<int>(y)};
}

Rectangle Lines::ReadRectangle(Rectangle within) {
  const Cell first = ReadCell(within);
  const Cell last = ReadCell(within);
  Require(first.x <= last.x && first.y <= last.y, "the corners are in the wrong order");
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

std::vector<Cell> Lines::ReadCells(Rectangle within, size_t most) {
  std::vector<Cell> cells;
  while (has_more_words()) {
    const Cell cell = ReadCell(within);
    Require(std::ranges::count(cells, cell) == 0, "a cell is named twice");
    Require(cells.size() < most, "the window has too many cells");
    cells.push_back(cell);
  }
  return cells;
}

bool Lines::ReadIsForward() {
  const std::string_view word = ReadWord();
  Require(word == "forward" || word == "backward", "`forward` or `backward` is missing");
  return word == "forward";
}

}  // namespace ice::check
