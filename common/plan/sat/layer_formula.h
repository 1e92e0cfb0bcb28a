#pragma once

#include <initializer_list>
#include <vector>

#include "common/board/board.h"
#include "common/board/move.h"

namespace CaDiCaL {  // NOLINT(readability-identifier-naming)
class Solver;
}

namespace ice {

// "A plan of so many layers leads from the start to the end", as clauses in a SAT solver.
//
// Layer t slides any set of bits in direction t mod 4, rearmost first, so each stops beside where
// the next one stood before the layer. A cell has two variables in a layer: whether it holds a bit
// before it, and whether a bit flows from it into the next cell.
class LayerFormula {
 public:
  // Cells outside `changeable` keep their start value. The arguments must outlive the formula.
  LayerFormula(const Puzzle& puzzle, const Board& changeable, CaDiCaL::Solver& solver);

  int layers() const { return static_cast<int>(flows_.size()); }

  void AddLayer();

  // Requires the position after the last layer to be the end.
  void Finish();

  // After the solver has found a model.
  Moves ReadMoves() const;

 private:
  // One literal for each cell, in reading order.
  using Literals = std::vector<int>;

  // Variable 1 is true, so that known cells need no special cases.
  static constexpr int kTrue = 1;
  static constexpr int kFalse = -1;

  // The cells of each row or column, in the order in which a bit going this way passes them.
  std::vector<std::vector<Cell>> LinesAlong(Direction direction) const;

  void AddLine(const std::vector<Cell>& line, const Literals& before, Literals& flows,
               Literals& after);
  void AddClause(std::initializer_list<int> literals);
  int IndexOf(Cell cell) const { return cell.y * puzzle_.start.width() + cell.x; }

  const Puzzle& puzzle_;
  const Board& changeable_;
  CaDiCaL::Solver& solver_;
  int variables_ = kTrue;
  Literals position_;  // After the last layer.
  std::vector<Literals> flows_;
};

}  // namespace ice
