// The pixels of a PNG or PGM image, on their way from its decoder to a board.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "common/board/geometry.h"

namespace ice {

// Laid out as libpng delivers a pixel.
struct Colour {
  static constexpr int kFull = 0xFFFF;

  // Levels this close count as the same, so that an editor's "black" need not be exact. A tenth
  // forgives more than lossy formats and colour profiles do, and still tells light grey from white.
  static constexpr int kNear = kFull / 10;

  static constexpr Colour Grey(uint16_t level) { return {level, level, level, kFull}; }

  constexpr bool IsClear() const { return opacity <= kNear; }
  constexpr bool IsWhite() const { return std::min({red, green, blue}) >= kFull - kNear; }
  constexpr bool IsBlack() const {
    return std::max({red, green, blue}) <= kNear && opacity >= kFull - kNear;
  }

  // How light it looks on white paper, from 0 to kFull, by the weights of ITU-R BT.601.
  constexpr int Lightness() const {
    const int64_t own = (299 * red + 587 * green + 114 * blue) / 1000;
    return static_cast<int>(kFull - (kFull - own) * opacity / kFull);
  }

  friend bool operator==(const Colour&, const Colour&) = default;

  uint16_t red = 0;
  uint16_t green = 0;
  uint16_t blue = 0;
  uint16_t opacity = 0;
};
static_assert(sizeof(Colour) == 8);

// How far some colours lie apart: the most by which two of them differ in any one channel.
class ColourSpread {
 public:
  void Add(Colour colour) {
    const std::array<int, 4> levels = {colour.red, colour.green, colour.blue, colour.opacity};
    for (size_t i = 0; i < levels.size(); ++i) {
      least_[i] = std::min(least_[i], levels[i]);
      most_[i] = std::max(most_[i], levels[i]);
      width_ = std::max(width_, most_[i] - least_[i]);
    }
  }

  int width() const { return width_; }

 private:
  std::array<int, 4> least_ = {Colour::kFull, Colour::kFull, Colour::kFull, Colour::kFull};
  std::array<int, 4> most_ = {};
  int width_ = 0;
};

class PixelSink {
 public:
  virtual ~PixelSink() = default;

  // Comes first. It fails for a size that is past a board's limits or the memory limit.
  virtual absl::Status Begin(int64_t width, int64_t height) = 0;

  // Pixels of one row, `stride` cells apart. An interlaced image comes to each row several times.
  virtual void Add(Cell first, int stride, std::span<const Colour> pixels) = 0;
};

}  // namespace ice
