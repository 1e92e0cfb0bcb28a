#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <cstdlib>

namespace ice {

// (0, 0) is the top left corner, and y grows downward.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend auto operator<=>(const Cell&, const Cell&) = default;
};

// In clockwise order.
enum class Direction : uint8_t { kNorth, kEast, kSouth, kWest };

inline constexpr std::array kDirections = {Direction::kNorth, Direction::kEast, Direction::kSouth,
                                           Direction::kWest};

constexpr Direction Opposite(Direction direction) {
  return static_cast<Direction>(static_cast<int>(direction) ^ 2);
}

constexpr bool IsHorizontal(Direction direction) { return static_cast<int>(direction) % 2 == 1; }

inline constexpr std::array<Cell, 4> kUnitSteps = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

// The cell `distance` steps from `cell`. It may lie off the board.
constexpr Cell Step(Cell cell, Direction direction, int distance = 1) {
  const Cell unit = kUnitSteps[static_cast<int>(direction)];
  return {cell.x + distance * unit.x, cell.y + distance * unit.y};
}

inline int StepsBetween(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  constexpr bool Contains(Cell cell) const {
    return cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;
  }

  friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

// `area` with so many lines taken from each side, or added if the number is negative. Here and
// below, a rectangle without cells may have negative sides.
constexpr Rectangle Inset(Rectangle area, int lines) {
  return {area.x + lines, area.y + lines, area.width - 2 * lines, area.height - 2 * lines};
}

constexpr Rectangle Intersection(Rectangle a, Rectangle b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  return {x, y, std::min(a.x + a.width, b.x + b.width) - x,
          std::min(a.y + a.height, b.y + b.height) - y};
}

}  // namespace ice
