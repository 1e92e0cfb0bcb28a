#pragma once

#include <array>
#include <compare>
#include <cstdint>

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

}  // namespace ice
