#include "common/proof/find/window_choice.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace ice {
namespace {

// Sums over rectangles, each in constant time.
class SummedArea {
 public:
  template <typename ValueAt>
  SummedArea(int width, int height, ValueAt value_at)
      : stride_(width + 1), sums_(stride_ * (height + 1)) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0, in_row = 0; x < width; ++x) {
        in_row += value_at(Cell{x, y});
        sums_[(y + 1) * stride_ + x + 1] = Before(x + 1, y) + in_row;
      }
    }
  }

  int In(Rectangle box) const {
    const int right = box.x + box.width;
    const int bottom = box.y + box.height;
    return Before(right, bottom) - Before(box.x, bottom) - Before(right, box.y) +
           Before(box.x, box.y);
  }

 private:
  int Before(int x, int y) const { return sums_[y * stride_ + x]; }

  int stride_;
  std::vector<int> sums_;
};

// Calls `visit` with each rectangle over these rows that `fits` and could not be wider. Returns
// whether there was one.
template <typename Fits, typename Visitor>
bool ForEachWidest(int width, int top, int height, Fits fits, Visitor visit) {
  bool found = false;
  for (int left = 0, right = 0; left < width && right < width; ++left) {
    const int covered = right = std::max(right, left);
    while (right < width && fits({left, top, right + 1 - left, height})) ++right;
    if (right == covered) continue;
    visit({left, top, right - left, height});
    found = true;
  }
  return found;
}

}  // namespace

std::vector<Rectangle> InRisingRank(std::vector<RankedRectangle> ranked) {
  std::ranges::sort(ranked, {}, [](const RankedRectangle& entry) {
    return std::tie(entry.rank, entry.box.y, entry.box.height, entry.box.x, entry.box.width);
  });
  std::vector<Rectangle> boxes;
  boxes.reserve(ranked.size());
  for (const RankedRectangle& entry : ranked) boxes.push_back(entry.box);
  return boxes;
}

std::vector<Rectangle> ChooseWindows(const Board& open, std::span<const int> promise,
                                     int max_cells) {
  const int width = open.width();
  const int height = open.height();
  const SummedArea cells(width, height, [&](Cell cell) { return open.Has(cell) ? 1 : 0; });
  const SummedArea promises(width, height, [&](Cell cell) {
    return open.Has(cell) ? promise[cell.y * width + cell.x] : 0;
  });
  const auto fits = [&](Rectangle box) { return cells.In(box) <= max_cells; };

  std::vector<RankedRectangle> ranked;
  const auto consider = [&](Rectangle box) {
    const int score = promises.In(box);
    if (score == 0) return;
    if (box.y > 0 && fits({box.x, box.y - 1, box.width, box.height + 1})) return;
    if (box.y + box.height < height && fits({box.x, box.y, box.width, box.height + 1})) return;
    ranked.push_back({score, box});
  };
  for (int top = 0; top < height; ++top) {
    int rows = 1;
    while (top + rows <= height && ForEachWidest(width, top, rows, fits, consider)) ++rows;
  }
  return InRisingRank(std::move(ranked));
}

}  // namespace ice
