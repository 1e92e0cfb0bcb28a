#include "common/prove/parts.h"

#include <utility>

#include "common/prove/hull.h"
#include "common/prove/row_bits.h"

namespace ice {

Moves Part::OnWholeBoard(Moves moves) const {
  for (Move& move : moves) move.from = OnWholeBoard(move.from);
  return moves;
}

Refutation Part::OnWholeBoard(Refutation refutation) const {
  refutation.part = Rectangle{origin.x, origin.y, puzzle.start.width(), puzzle.start.height()};
  return refutation;
}

std::vector<Part> SplitIntoParts(const Puzzle& puzzle) {
  std::vector<Part> parts;
  for (const Rectangle box : GroupBoxes(puzzle.start)) {
    Part part = {{Crop(puzzle.start, box), Crop(puzzle.end, box)}, {box.x, box.y}};
    if (part.puzzle.start != part.puzzle.end) parts.push_back(std::move(part));
  }
  return parts;
}

}  // namespace ice
