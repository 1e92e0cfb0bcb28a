// The plane in which pieces grow. It is wide enough that nothing needs a bounds check.

#pragma once

#include <array>
#include <cstdint>

#include "common/polyomino/piece/piece.h"

namespace ice::polyomino {

// An index into a Grid, or the difference of two.
using Cell = int;

inline constexpr Cell kRight = 1;
inline constexpr Cell kDown = 128;
inline constexpr int kGridRows = 2 * kMaxSize + 16;
inline constexpr Cell kOrigin = kGridRows / 2 * kDown + kDown / 2;

inline constexpr std::array<Cell, 4> kSides = {-kDown, kRight, kDown, -kRight};

template <typename T>
using Grid = std::array<T, size_t{kGridRows} * kDown>;

constexpr Square SquareAt(Cell cell) {
  const auto index = static_cast<unsigned>(cell);
  return {static_cast<uint8_t>(index % kDown), static_cast<uint8_t>(index / kDown)};
}

// Every cell that has ever been untried on the way to one piece, oldest first: the root, at most
// three for each square, and a few spare places, since the hot loops write a neighbour first and
// only then decide whether to keep it.
using CellQueue = std::array<Cell, 3 * kMaxSize + 8>;

}  // namespace ice::polyomino
