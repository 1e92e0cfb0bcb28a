#include "common/polyomino/piece/formatter.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"

namespace ice::polyomino {
namespace {

// Few system calls, and still warm in the cache when the kernel copies it.
constexpr size_t kPrintBytes = size_t{64} << 10;

// The width and the height of the box that holds every one of `squares`.
std::pair<int, int> Extent(std::span<const Square> squares) {
  return {std::ranges::max(squares, {}, &Square::x).x + 1,
          std::ranges::max(squares, {}, &Square::y).y + 1};
}

class BitsFormatter : public Formatter {
 public:
  BitsFormatter(size_t size, Sink sink) : size_(size), sink_(std::move(sink)) {}

  absl::Status Add(std::span<const Square> squares) override {
    const size_t size = size_;  // A local, which stores of characters cannot be thought to change.
    const size_t line_bytes = size * size + 1;
    while (!squares.empty()) {
      const size_t lines = std::min(squares.size() / size, kPrintBytes / line_bytes);
      text_.assign(lines * line_bytes, '0');
      char* line = text_.data();
      for (size_t i = 0; i < lines; ++i, line += line_bytes) {
#pragma GCC unroll 4
        for (const Square square : squares.first(size)) line[square.y * size + square.x] = '1';
        line[line_bytes - 1] = '\n';
        squares = squares.subspan(size);
      }
      ICE_RETURN_IF_ERROR(sink_(text_));
    }
    return absl::OkStatus();
  }

 private:
  const size_t size_;
  const Sink sink_;
  std::string text_;
};

class ArtFormatter : public Formatter {
 public:
  ArtFormatter(size_t size, Sink sink) : size_(size), sink_(std::move(sink)) {}

  absl::Status Add(std::span<const Square> squares) override {
    while (!squares.empty()) {
      text_.clear();
      for (; !squares.empty() && text_.size() < kPrintBytes; squares = squares.subspan(size_)) {
        Draw(squares.first(size_));
      }
      ICE_RETURN_IF_ERROR(sink_(text_));
    }
    return absl::OkStatus();
  }

 private:
  void Draw(std::span<const Square> piece) {
    const auto [width, height] = Extent(piece);
    const size_t start = text_.size();
    const size_t line_bytes = width + 1;
    text_.append(height * line_bytes, '.').push_back('\n');
    for (int y = 0; y < height; ++y) text_[start + y * line_bytes + width] = '\n';
    for (const Square square : piece) text_[start + square.y * line_bytes + square.x] = '#';
  }

  const size_t size_;
  const Sink sink_;
  std::string text_;
};

class SheetFormatter : public Formatter {
 public:
  SheetFormatter(size_t size, Sink sink) : size_(size), sink_(std::move(sink)) {}

  absl::Status Add(std::span<const Square> squares) override {
    squares_.insert(squares_.end(), squares.begin(), squares.end());
    if (squares_.size() / size_ <= kMaxSheetPieces) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("an SVG sheet holds at most ", kMaxSheetPieces,
                     " pieces; choose a smaller size, or a slice with --part"));
  }

  absl::Status Finish() override {
    // Each piece is centred in a slot that is one square larger than any piece.
    const int pieces = static_cast<int>(squares_.size() / size_);
    const auto [widest, highest] = pieces == 0 ? std::pair(0, 0) : Extent(squares_);
    const int slot_width = widest + 1;
    const int slot_height = highest + 1;
    const double squarish = std::ceil(std::sqrt(1.0 * pieces * slot_height / slot_width));
    const int columns = std::max(1, static_cast<int>(squarish));
    const int rows = std::max(1, (pieces + columns - 1) / columns);

    std::string text = Header(pieces, columns * slot_width, rows * slot_height);
    for (int i = 0; i < pieces; ++i) {
      Draw(std::span(squares_).subspan(i * size_, size_), (i % columns + 0.5) * slot_width,
           (i / columns + 0.5) * slot_height,  // NOLINT(bugprone-integer-division)
           kColours[i % kColours.size()], text);
      if (text.size() >= kPrintBytes) ICE_RETURN_IF_ERROR(sink_(std::exchange(text, {})));
    }
    return sink_(text + "</g>\n</svg>\n");
  }

 private:
  static constexpr int kSquarePixels = 12;
  static constexpr std::array kColours = {"#2f6fd0", "#e6b422", "#d6453d", "#35a05a"};

  std::string Header(int pieces, int width, int height) const {
    return absl::StrFormat(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d">
<title>Pieces of size %d: %d</title>
<rect width="100%%" height="100%%" fill="white"/>
<g stroke="white" stroke-width="0.08">
)",
        width * kSquarePixels, height * kSquarePixels, width, height, size_, pieces);
  }

  static void Draw(std::span<const Square> piece, double centre_x, double centre_y,
                   const char* colour, std::string& text) {
    const auto [width, height] = Extent(piece);
    absl::StrAppendFormat(&text, R"-(<path transform="translate(%g %g)" fill="%s" d=")-",
                          centre_x - width / 2.0, centre_y - height / 2.0, colour);
    for (const Square square : piece) {
      absl::StrAppend(&text, "M", square.x, " ", square.y, "h1v1h-1z");
    }
    text += "\"/>\n";
  }

  const size_t size_;
  const Sink sink_;
  std::vector<Square> squares_;
};

}  // namespace

std::unique_ptr<Formatter> Formatter::For(Format format, int size, Sink sink) {
  if (format == Format::kArt) return std::make_unique<ArtFormatter>(size, std::move(sink));
  if (format == Format::kSvg) return std::make_unique<SheetFormatter>(size, std::move(sink));
  return std::make_unique<BitsFormatter>(size, std::move(sink));
}

}  // namespace ice::polyomino
