#include "common/board/grey_image.h"

#include <algorithm>

namespace ice {
namespace {

// Along one side, calls `visit(old pixel, length)` for each old pixel that the new pixel `index`
// overlaps. A new pixel is `old_side` long, and an old one `new_side`, so the lengths are whole.
template <typename Visitor>
void ForEachOverlap(int64_t index, int64_t old_side, int64_t new_side, Visitor visit) {
  const int64_t begin = index * old_side;
  const int64_t end = begin + old_side;
  for (int64_t old = begin / new_side; old * new_side < end; ++old) {
    visit(static_cast<int>(old),
          std::min(end, (old + 1) * new_side) - std::max(begin, old * new_side));
  }
}

}  // namespace

GreyImage::GreyImage(int width, int height)
    : width_(width), height_(height), pixels_(IndexOf({0, height}), kWhite) {}

GreyImage::GreyImage(const Board& board) : GreyImage(board.width(), board.height()) {
  board.ForEachBit([this](Cell cell) { (*this)[cell] = 0; });
}

GreyImage GreyImage::Resized(int width, int height) const {
  GreyImage resized(width, height);
  const int64_t area = int64_t{width_} * height_;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      int64_t sum = 0;
      ForEachOverlap(y, height_, height, [&](int old_y, int64_t tall) {
        ForEachOverlap(x, width_, width, [&](int old_x, int64_t wide) {
          sum += tall * wide * (*this)[{old_x, old_y}];
        });
      });
      resized[{x, y}] = (sum + area / 2) / area;
    }
  }
  return resized;
}

Board GreyImage::DarkerThan(double percent) const {
  const double limit = std::max(1.0, percent * kWhite / 100);
  Board board(width_, height_);
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if ((*this)[{x, y}] < limit) board.Set({x, y});
    }
  }
  return board;
}

}  // namespace ice
