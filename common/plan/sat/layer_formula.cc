#include "common/plan/sat/layer_formula.h"

#include <algorithm>
#include <cadical.hpp>

namespace ice {

LayerFormula::LayerFormula(const Puzzle& puzzle, const Board& changeable, CaDiCaL::Solver& solver)
    : puzzle_(puzzle),
      changeable_(changeable),
      solver_(solver),
      position_(puzzle.start.area(), kFalse) {
  solver_.add(kTrue);
  solver_.add(0);
  puzzle.start.ForEachBit([&](Cell cell) { position_[IndexOf(cell)] = kTrue; });
}

std::vector<std::vector<Cell>> LayerFormula::LinesAlong(Direction direction) const {
  const Board& board = puzzle_.start;
  std::vector<std::vector<Cell>> lines;
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) {
      if (board.Contains(Step({x, y}, Opposite(direction)))) continue;
      std::vector<Cell>& line = lines.emplace_back();
      for (Cell cell = {x, y}; board.Contains(cell); cell = Step(cell, direction)) {
        line.push_back(cell);
      }
    }
  }
  return lines;
}

void LayerFormula::AddLayer() {
  const Direction direction = kDirections[flows_.size() % kDirections.size()];
  const Literals before = position_;
  Literals& flows = flows_.emplace_back(before.size(), kFalse);
  for (const std::vector<Cell>& line : LinesAlong(direction)) {
    AddLine(line, before, flows, position_);
  }
}

void LayerFormula::AddLine(const std::vector<Cell>& line, const Literals& before, Literals& flows,
                           Literals& after) {
  // A bit can enter a cell only if a blocker may stand somewhere past it.
  int last_blocker = static_cast<int>(line.size()) - 1;
  while (last_blocker >= 0 && before[IndexOf(line[last_blocker])] == kFalse) --last_blocker;

  int inflow = kFalse;
  for (int i = 0; i < last_blocker; ++i) {
    const int cell = IndexOf(line[i]);
    const int on = before[cell];
    const int next_on = before[IndexOf(line[i + 1])];
    const bool may_change = changeable_.Has(line[i]);
    const bool may_flow = i + 1 < last_blocker && next_on != kTrue &&
                          (inflow != kFalse || (on != kFalse && may_change));
    const int outflow = may_flow ? ++variables_ : kFalse;

    AddClause({-outflow, -next_on});
    AddClause({-outflow, on, inflow});
    AddClause({-inflow, next_on, outflow});

    if (inflow != kFalse || outflow != kFalse) {
      // The cell holds a bit afterward if one was there or came, and did not go.
      const int stays = may_change ? ++variables_ : on;
      AddClause({-stays, on, inflow});
      AddClause({-stays, -outflow});
      AddClause({stays, -on, outflow});
      AddClause({stays, -inflow, outflow});
      after[cell] = stays;
    }
    flows[cell] = outflow;
    inflow = outflow;
  }
}

void LayerFormula::Finish() {
  for (int y = 0; y < puzzle_.end.height(); ++y) {
    for (int x = 0; x < puzzle_.end.width(); ++x) {
      const int on = position_[IndexOf({x, y})];
      AddClause({puzzle_.end.Has({x, y}) ? on : -on});
    }
  }
}

void LayerFormula::AddClause(std::initializer_list<int> literals) {
  if (std::ranges::count(literals, kTrue) > 0) return;
  for (const int literal : literals) {
    if (literal != kFalse) solver_.add(literal);
  }
  solver_.add(0);
}

Moves LayerFormula::ReadMoves() const {
  Moves moves;
  for (size_t layer = 0; layer < flows_.size(); ++layer) {
    const Direction direction = kDirections[layer % kDirections.size()];
    for (const std::vector<Cell>& line : LinesAlong(direction)) {
      bool inflow = false;
      for (const Cell cell : line) {
        const int literal = flows_[layer][IndexOf(cell)];
        const bool outflow = literal != kFalse && solver_.val(literal) > 0;
        if (outflow && !inflow) moves.push_back({cell, direction});
        inflow = outflow;
      }
    }
  }
  return moves;
}

}  // namespace ice
