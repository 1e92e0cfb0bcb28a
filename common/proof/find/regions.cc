#include "common/proof/find/regions.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "common/proof/find/row_bits.h"
#include "common/proof/find/window_choice.h"

namespace ice {
namespace {

// A slide needs a cell to stop on and one for its blocker, so the hull's edge is felt this far in.
constexpr int kEdgeReach = 2;

// Neighbours share a third of their side, so that a proof no wider than that lies within one.
std::vector<int> RegionOffsets(int length, int side) {
  std::vector<int> offsets;
  for (int offset = 0; offset + side < length; offset += side * 2 / 3) offsets.push_back(offset);
  offsets.push_back(length - side);
  return offsets;
}

// The hull has no gap in a line, so it holds a rectangle when it holds the corners.
bool IsDeepInside(Rectangle box, const Board& hull) {
  for (const int x : {box.x - kEdgeReach, box.x + box.width - 1 + kEdgeReach}) {
    for (const int y : {box.y - kEdgeReach, box.y + box.height - 1 + kEdgeReach}) {
      if (!hull.Contains({x, y}) || !hull.Has({x, y})) return false;
    }
  }
  return true;
}

int CountDifferences(const Puzzle& puzzle, Rectangle box) {
  const uint64_t columns = (uint64_t{1} << box.width) - 1;
  int count = 0;
  for (Cell at = {box.x, box.y}; at.y < box.y + box.height; ++at.y) {
    count += std::popcount((WordAt(puzzle.start, at) ^ WordAt(puzzle.end, at)) & columns);
  }
  return count;
}

}  // namespace

std::vector<Rectangle> ChooseRegions(const Puzzle& puzzle, const Board& hull, int max_side) {
  const int width = std::min(hull.width(), max_side);
  const int height = std::min(hull.height(), max_side);
  const std::vector<int> lefts = RegionOffsets(hull.width(), width);
  std::vector<RankedRectangle> ranked;
  for (const int y : RegionOffsets(hull.height(), height)) {
    for (const int x : lefts) {
      const Rectangle box = {x, y, width, height};
      if (IsDeepInside(box, hull)) continue;
      const int differences = CountDifferences(puzzle, box);
      if (differences > 0) ranked.push_back({-differences, box});
    }
  }
  return InRisingRank(std::move(ranked));
}

}  // namespace ice
