#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/board/board.h"
#include "common/plan/anneal/far_field.h"
#include "common/plan/anneal/near_field.h"

namespace ice {

// Draws surplus bits toward missing ones, within one annealer's zone. A cell's charge is its
// surpluses less its shortages, and unlike charges attract in three ways:
//
//  - nearby, through the draft's NearField;
//  - from afar, through a copy of its FarField, so that the last few do not wander blindly and no
//    part of the board is left with too many bits;
//  - at any distance within a row or a column, where a single slide may join them.
//
// The last counts only the charges in the zone. If it counted whole lines, every annealer along a
// line would make up for the same imbalance, and from three on they would overshoot without end.
class ChargeField {
 public:
  struct Strengths {
    float nearby = 0;
    float afar = 0;
    float in_line = 0;
  };

  // `near` must outlive the field.
  ChargeField(const Board& board, Strengths strengths, NearField& near);

  // Begins on a zone. Follow it with CountInLines() for each charged cell there.
  void Enter(Rectangle zone, const FarField& far);
  void CountInLines(Cell cell, int charge);

  // `charge` is +1 or -1.
  void Add(Cell cell, int charge);

  // The change of energy if a unit of charge went from one cell to the other.
  float TransferCost(Cell from, Cell to) const;

  void Transfer(Cell from, Cell to);

  // Brings the pull from afar up to date, at `factor` times its strength. Returns the work in
  // nodes.
  int64_t Refresh(float factor);

  const FarField& far() const { return far_; }
  size_t bytes() const {
    return (row_charge_.capacity() + column_charge_.capacity()) * sizeof(int);
  }

 private:
  Strengths strengths_;
  NearField& near_;
  FarField far_;
  Cell corner_;  // Of the zone, from which its lines are numbered.
  std::vector<int> row_charge_;
  std::vector<int> column_charge_;
};

}  // namespace ice
