#include "common/plan/build/site.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/plan/build/cell_sets.h"
#include "common/plan/frame.h"

namespace ice::build {
namespace {

// From this far in, a haul has room to turn.
constexpr int kLinesNearTheRim = 2;

Wall WallOn(Rectangle line, Direction outward) {
  const Direction along = IsHorizontal(outward) ? Direction::kSouth : Direction::kEast;
  return {{line.x, line.y}, along, line.width * line.height, outward};
}

// Lengthens the wall to the nearest bits.
std::optional<Wall> Anchored(Wall wall, const Board& start) {
  for (; start.Contains(wall.first) && !start.Has(wall.first); ++wall.length) {
    wall.first = wall.At(-1);
  }
  while (start.Contains(wall.At(wall.length - 1)) && !start.Has(wall.At(wall.length - 1))) {
    ++wall.length;
  }
  const bool on_rim = !start.Contains(Step(wall.first, wall.outward));
  if (on_rim || !start.Contains(wall.At(wall.length - 1))) return std::nullopt;
  return wall;
}

// Over the end's bits on that line which the start lacks, as far as it has bits to anchor it.
std::optional<Wall> CoverFor(const Puzzle& puzzle, Wall line) {
  int first_anchor = 0;
  int last_anchor = line.length - 1;
  while (first_anchor < last_anchor && !puzzle.start.Has(line.At(first_anchor))) ++first_anchor;
  while (first_anchor < last_anchor && !puzzle.start.Has(line.At(last_anchor))) --last_anchor;
  std::optional<int> first;
  int last = 0;
  for (int place = first_anchor; place < last_anchor; ++place) {
    if (!puzzle.end.Has(line.At(place)) || puzzle.start.Has(line.At(place))) continue;
    first = first.value_or(place);
    last = place;
  }
  if (!first) return std::nullopt;
  return Anchored({line.At(*first), line.along, last - *first + 1, line.outward}, puzzle.start);
}

}  // namespace

Rectangle LineBeside(Rectangle area, Direction side) {
  const auto [x, y, width, height] = area;
  const std::array<Rectangle, 4> lines = {{{x, y - 1, width, 1},
                                           {x + width, y, 1, height},
                                           {x, y + height, width, 1},
                                           {x - 1, y, 1, height}}};
  return lines[static_cast<int>(side)];
}

bool IsFull(const Board& board, Rectangle line) {
  return CountBitsOfLine(board, line) == line.width * line.height;
}

std::optional<Site> Site::Around(Rectangle area, const Puzzle& puzzle) {
  Site site = {area};
  for (int depth = 1; depth <= kLinesNearTheRim; ++depth) {
    for (const Direction side : kDirections) {
      const Wall line = WallOn(LineBeside(Inset(BoundsOf(puzzle.start), depth + 1), side), side);
      if (Inset(area, -1).Contains(line.At(line.length / 2))) continue;
      if (const std::optional<Wall> cover = CoverFor(puzzle, line)) site.walls.push_back(*cover);
    }
  }

  // A wall that is built through a corner is an anchor for the next.
  Board built = puzzle.start;
  const auto is_missing = [&](Direction side) { return !IsFull(built, LineBeside(area, side)); };
  for (int pass = 0; pass < 2; ++pass) {
    for (const Direction side : kDirections) {
      if (!is_missing(side)) continue;
      Wall line = WallOn(LineBeside(area, side), side);
      line = {line.At(-1), line.along, line.length + 2, side};
      if (const std::optional<Wall> wall = Anchored(line, built)) {
        built = std::move(built) | CellsOf(site.walls.emplace_back(*wall).cells(), puzzle.start);
      }
    }
  }
  if (std::ranges::any_of(kDirections, is_missing)) return std::nullopt;
  return site;
}

}  // namespace ice::build
