#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/board/board.h"

namespace ice {

// A picture that is not yet a board. Costs a byte for each pixel, from 0 for black to kWhite.
class GreyImage {
 public:
  static constexpr int kWhite = 255;

  GreyImage() = default;
  GreyImage(int width, int height);  // All white.
  explicit GreyImage(const Board& board);

  int width() const { return width_; }
  int height() const { return height_; }
  std::span<const uint8_t> pixels() const { return pixels_; }  // In reading order.

  uint8_t operator[](Cell cell) const { return pixels_[IndexOf(cell)]; }
  uint8_t& operator[](Cell cell) { return pixels_[IndexOf(cell)]; }

  // Each new pixel is the mean of the area that it covers. So a sprite that was saved enlarged
  // shrinks back exactly, and a thin line fades evenly where sampling would break it up.
  GreyImage Resized(int width, int height) const;

  // A bit for each pixel that is black, or darker than `percent` of white.
  Board DarkerThan(double percent) const;

 private:
  size_t IndexOf(Cell cell) const { return size_t{1} * cell.y * width_ + cell.x; }

  int width_ = 0;
  int height_ = 0;
  std::vector<uint8_t> pixels_;
};

}  // namespace ice
