// Pictures for the builder's tests.

#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "common/board/board.h"
#include "common/board/rules.h"
#include "common/plan/build/cell_sets.h"
#include "common/plan/build/front.h"

namespace ice::build {

// Of a point from -0.5 to 0.5. The lowest cells get the bits.
using Shade = std::function<double(double x, double y)>;

inline double Disc(double x, double y) { return std::hypot(x, y); }
inline double Box(double x, double y) { return std::max(std::abs(x), std::abs(y)); }
inline double Ring(double x, double y) { return std::abs(std::hypot(x, y) - 0.3); }
inline double Left(double x, double y) { return x + y / 100; }

inline Shade Noise(Random& random) {
  return [&random](double /*x*/, double /*y*/) { return random.Fraction(); };
}

// So many of the `cells`.
inline Board Paint(const Board& cells, int64_t bits, const Shade& shade) {
  std::vector<std::pair<double, Cell>> shaded;
  cells.ForEachBit([&](Cell cell) {
    const double x = (cell.x + 0.5) / cells.width() - 0.5;
    shaded.emplace_back(shade(x, (cell.y + 0.5) / cells.height() - 0.5), cell);
  });
  std::ranges::sort(shaded, {}, &std::pair<double, Cell>::first);
  Board picture(cells.width(), cells.height());
  for (int64_t i = 0; i < bits; ++i) picture.Set(shaded[i].second);
  return picture;
}

// The cells at least `depth` lines from the edge.
inline Board Inside(int width, int height, int depth) {
  const Board like(width, height);
  return CellsOf(Inset(BoundsOf(like), depth), like);
}

inline Board Frame(int width, int height) {
  return Inside(width, height, 0) - Inside(width, height, 1);
}

// Whether the shifts of a front that began at `first` are legal slides between that and its board.
inline absl::Status ReplayShifts(Front& front, const Board& first) {
  Moves moves;
  front.DrainInto(moves);
  return Replay(front.way() == Front::Way::kForward ? Puzzle{first, front.board()}
                                                    : Puzzle{front.board(), first},
                moves);
}

}  // namespace ice::build
