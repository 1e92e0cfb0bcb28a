#pragma once

#include <cstdint>
#include <vector>

#include "common/board/board.h"

namespace ice {

// The pull of distant charges, on a coarse mesh. A charge is shared between the four nodes around
// it, and the potential is interpolated between them. It must be smooth: a step would be cancelled
// by pairs of flaws that straddle it and never meet.
//
// The potential is as of the last Refresh().
class FarField {
 public:
  explicit FarField(const Board& board);

  void Add(Cell cell, int charge);

  // Takes over the changes of charge that led from one copy to the other.
  void Merge(const FarField& before, const FarField& after);

  // Computes the potential from the charges. Returns the work, in pairs of nodes.
  int64_t Refresh(float strength);

  float At(Cell cell) const {
    float sum = 0;
    ForEachNode(cell, [&](int node, int weight) { sum += potential_[node] * weight; });
    return sum;
  }

 private:
  // The weights add up to the square of the spacing.
  template <typename Visitor>
  void ForEachNode(Cell cell, Visitor visit) const {
    const int spacing = 1 << shift_;
    const int x = cell.x & (spacing - 1);
    const int y = cell.y & (spacing - 1);
    const int node = (cell.y >> shift_) * columns_ + (cell.x >> shift_);
    visit(node, (spacing - x) * (spacing - y));
    visit(node + 1, x * (spacing - y));
    visit(node + columns_, (spacing - x) * y);
    visit(node + columns_ + 1, x * y);
  }

  int shift_;
  int columns_;
  int rows_;
  std::vector<int64_t> charge_;
  std::vector<float> potential_;
};

}  // namespace ice
