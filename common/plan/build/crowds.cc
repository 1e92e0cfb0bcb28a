#include "common/plan/build/crowds.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "common/plan/build/cell_sets.h"

namespace ice::build {
namespace {

constexpr int kTileSide = 8;

// Chance seldom gives a tile so many more bits.
constexpr double kCrowdRatio = 1.7;
constexpr int kCrowdExcess = 8;

// The variance of the tiles' bits, over that of a scatter. Walks of four moves a bit reach 5.
constexpr double kLeastDispersionOfAPicture = 8;

// With fewer bits than this to a tile, long walks end in clumps that reach 20. Solid shapes
// pass 50.
constexpr double kBitsOfABareTile = 2;
constexpr double kLeastDispersionOfABarePicture = 30;

uint64_t TileMask(Cell corner) { return uint64_t{0xFF} << corner.x % Board::kWordBits; }

int CountBitsOfTile(const Board& board, Cell corner) {
  int bits = 0;
  for (int y = corner.y; y < std::min(corner.y + kTileSide, board.height()); ++y) {
    bits += std::popcount(board.Row(y)[corner.x / Board::kWordBits] & TileMask(corner));
  }
  return bits;
}

}  // namespace

Board CrowdsOf(const Board& position, const Board& wanted) {
  Board crowds(position.width(), position.height());
  for (Cell corner; corner.y < position.height(); corner.y += kTileSide) {
    for (corner.x = 0; corner.x < position.width(); corner.x += kTileSide) {
      const double most = kCrowdRatio * CountBitsOfTile(wanted, corner) + kCrowdExcess;
      if (CountBitsOfTile(position, corner) < most) continue;
      for (int y = corner.y; y < std::min(corner.y + kTileSide, position.height()); ++y) {
        crowds.Row(y)[corner.x / Board::kWordBits] |= TileMask(corner);
      }
    }
  }
  return std::move(crowds) & CellsOf(Inset(BoundsOf(position), 2), position);
}

bool IsPicture(const Board& board) {
  double tiles = 0;
  double sum = 0;
  double squares = 0;
  for (Cell corner; corner.y + kTileSide <= board.height(); corner.y += kTileSide) {
    for (corner.x = 0; corner.x + kTileSide <= board.width(); corner.x += kTileSide) {
      const int bits = CountBitsOfTile(board, corner);
      ++tiles;
      sum += bits;
      squares += bits * bits;
    }
  }
  if (tiles == 0) return false;
  const double mean = sum / tiles;
  const double by_chance = mean * (1 - mean / (kTileSide * kTileSide));
  const double least =
      mean < kBitsOfABareTile ? kLeastDispersionOfABarePicture : kLeastDispersionOfAPicture;
  return squares / tiles - mean * mean > least * by_chance;
}

}  // namespace ice::build
