#include "tests/support/naive_pieces.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace ice {
namespace {

std::array<std::pair<int, int>, 4> CellsBeside(std::pair<int, int> cell) {
  const auto [x, y] = cell;
  return {{{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}};
}

bool Covers(const Shape& shape, std::pair<int, int> cell) {
  return std::ranges::binary_search(shape, cell);
}

}  // namespace

Shape Normalised(Shape cells) {
  const int left = std::ranges::min(cells, {}, &std::pair<int, int>::first).first;
  const int top = std::ranges::min(cells, {}, &std::pair<int, int>::second).second;
  for (auto& [x, y] : cells) {
    x -= left;
    y -= top;
  }
  std::ranges::sort(cells);
  return cells;
}

Shape DrawnShape(const std::vector<std::string>& rows) {
  Shape cells;
  for (size_t y = 0; y < rows.size(); ++y) {
    for (size_t x = 0; x < rows[y].size(); ++x) {
      if (rows[y][x] == '#') cells.emplace_back(x, y);
    }
  }
  return Normalised(cells);
}

Shape ShapeOfLine(const std::string& line) {
  const size_t side = std::lround(std::sqrt(line.size()));
  Shape cells;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '1') cells.emplace_back(i % side, i / side);
  }
  return Normalised(cells);
}

std::string LineOfShape(const Shape& shape) {
  std::string line(shape.size() * shape.size(), '0');
  for (const auto& [x, y] : shape) line.at(y * shape.size() + x) = '1';
  return line;
}

std::vector<Shape> Orientations(const Shape& shape) {
  std::vector<Shape> orientations;
  Shape cells = shape;
  for (int side = 0; side < 2; ++side) {
    for (int turn = 0; turn < 4; ++turn) {
      orientations.push_back(Normalised(cells));
      for (auto& cell : cells) cell = {-cell.second, cell.first};
    }
    for (auto& cell : cells) cell.first = -cell.first;
  }
  return orientations;
}

bool NaiveHasRowGap(const Shape& shape) {
  for (const auto& [x, y] : shape) {
    for (const auto& [far_x, far_y] : shape) {
      if (far_y == y && far_x > x && !Covers(shape, {x + 1, y})) return true;
    }
  }
  return false;
}

bool NaiveHasHole(const Shape& shape) {
  // Floods the box, with a margin of one cell, from its corner.
  const int width = shape.back().first + 3;
  const int height = std::ranges::max(shape, {}, &std::pair<int, int>::second).second + 3;
  std::vector<bool> blocked(width * height);
  for (const auto& [x, y] : shape) blocked[(y + 1) * width + x + 1] = true;
  for (Shape wet = {{0, 0}}; !wet.empty();) {
    const auto [x, y] = wet.back();
    wet.pop_back();
    if (x < 0 || y < 0 || x >= width || y >= height || blocked[y * width + x]) continue;
    blocked[y * width + x] = true;
    for (const auto& next : CellsBeside({x, y})) wet.push_back(next);
  }
  return std::count(blocked.begin(), blocked.end(), false) > 0;
}

const std::set<Shape>& NaiveFixedShapes(int size) {
  static std::map<int, std::set<Shape>> by_size = {{1, {Shape{{0, 0}}}}};
  if (by_size.contains(size)) return by_size[size];
  std::set<Shape> shapes;
  for (const Shape& smaller : NaiveFixedShapes(size - 1)) {
    for (const auto& cell : smaller) {
      for (const auto& next : CellsBeside(cell)) {
        if (Covers(smaller, next)) continue;
        Shape grown = smaller;
        grown.push_back(next);
        shapes.insert(Normalised(std::move(grown)));
      }
    }
  }
  return by_size[size] = std::move(shapes);
}

Shape NaiveClassOf(const Shape& shape, const std::string& kind) {
  if (kind == "fixed") return shape;
  std::vector<Shape> same = Orientations(shape);
  if (kind == "one-sided") same.resize(4);
  return std::ranges::min(same);
}

std::set<Shape> NaivePieces(int size, const std::string& kind, bool no_holes) {
  std::set<Shape> pieces;
  for (const Shape& shape : NaiveFixedShapes(size)) {
    if (kind == "blokus" && NaiveHasRowGap(shape)) continue;
    if (no_holes && NaiveHasHole(shape)) continue;
    pieces.insert(NaiveClassOf(shape, kind));
  }
  return pieces;
}

}  // namespace ice
