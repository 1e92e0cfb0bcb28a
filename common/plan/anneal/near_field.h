#pragma once

#include <cstddef>
#include <cstdint>

#include "common/board/board.h"
#include "common/plan/draft/zeroed_array.h"

namespace ice {

// The pull of nearby charges: the logarithmic potential of the plane, faded out at a fixed reach so
// that an update costs the same on any board.
//
// Costs two bytes per cell, touched only near charges. Threads may use it at the same time on cells
// that are more than 2 * kReach + 1 apart.
class NearField {
 public:
  static constexpr int kReach = 15;

  explicit NearField(const Board& board);

  static size_t Bytes(const Board& board);

  // `charge` is +1 or -1.
  void Add(Cell cell, int charge);

  // The change of energy if a unit of charge that is on `from` went to `to`.
  float TransferCost(Cell from, Cell to) const;

 private:
  size_t IndexOf(Cell cell) const { return cell.y * stride_ + cell.x + kReach; }

  size_t stride_;
  int height_;

  // Fixed-point, so that updates cancel exactly. Sums may wrap around; only differences are used.
  ZeroedArray<uint16_t> potential_;
};

}  // namespace ice
