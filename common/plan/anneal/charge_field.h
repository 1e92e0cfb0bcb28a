#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "common/board/board.h"
#include "common/plan/anneal/far_field.h"
#include "common/plan/draft/zeroed_array.h"

namespace ice {

// Draws surplus bits toward missing ones. A cell's charge is its surplus less its shortage; unlike
// charges attract, in three ways:
//
//  - nearby, with the logarithmic potential of the plane, faded out at a fixed reach so that an
//    update costs the same on any board;
//  - from afar, through a FarField, so that the last few do not wander
//    blindly and no region is left with too many bits;
//  - at any distance within a row or a column, where a single slide may join them.
//
// Costs two bytes per cell, touched only near charges.
//
// Copies share the nearby potential, so threads may use them on cells that are more than
// 2 * kReach + 1 apart. Each copy has the rest to itself, until it is merged.
class ChargeField {
 public:
  struct Strengths {
    float nearby = 0;
    float afar = 0;
    float in_line = 0;
  };

  ChargeField(const Board& board, Strengths strengths);

  static size_t Bytes(const Board& board);

  // `charge` is +1 or -1.
  void Add(Cell cell, int charge);

  // The change of energy if a unit of charge went from one cell to the other.
  float TransferCost(Cell from, Cell to) const;

  // Whether that would leave an outermost row or column with fewer bits than the end needs there.
  // No slide can make that up: one that entered the line would have nothing to stop it.
  bool OverdrawsAnEdge(Cell from, Cell to) const;

  void Transfer(Cell from, Cell to);

  // Brings the pull from afar up to date, at `factor` times its strength. Returns the work in
  // nodes.
  int64_t Refresh(float factor);

  // Takes over the transfers that led from one copy to the other.
  void Merge(const ChargeField& before, const ChargeField& after);

  static constexpr int kReach = 15;

 private:
  size_t IndexOf(Cell cell) const { return cell.y * stride_ + cell.x + kReach; }

  Strengths strengths_;
  size_t stride_;

  // Fixed-point, so that updates cancel exactly. Sums may wrap around; only differences are used.
  std::shared_ptr<ZeroedArray<uint16_t>> storage_;
  uint16_t* potential_;
  FarField far_;
  std::vector<int> row_charge_;
  std::vector<int> column_charge_;
};

}  // namespace ice
