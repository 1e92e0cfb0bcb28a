#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/board/board.h"
#include "common/plan/zeroed_array.h"

namespace ice {

// Draws surplus bits toward missing ones. A cell's charge is its surplus less its shortage; unlike
// charges attract, in two ways:
//
//  - nearby, with the logarithmic potential of the plane, faded out at a fixed reach so that an
//    update costs the same on any board;
//  - at any distance within a row or a column, where a single slide may join them.
//
// Costs two bytes per cell, touched only near charges.
class ChargeField {
 public:
  ChargeField(const Board& board, float nearby_strength, float line_strength);

  static size_t Bytes(const Board& board);

  // `charge` is +1 or -1.
  void Add(Cell cell, int charge);

  // The change of energy if a unit of charge went from one cell to the other.
  float TransferCost(Cell from, Cell to) const;

  void Transfer(Cell from, Cell to);

  static constexpr int kReach = 15;

 private:
  size_t IndexOf(Cell cell) const { return cell.y * stride_ + cell.x + kReach; }

  const float nearby_strength_;
  const float line_strength_;
  const size_t stride_;

  // Fixed-point, so that updates cancel exactly. Sums may wrap around; only differences are used.
  ZeroedArray<uint16_t> potential_;
  std::vector<int> row_charge_;
  std::vector<int> column_charge_;
};

}  // namespace ice
