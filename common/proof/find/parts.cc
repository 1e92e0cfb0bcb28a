#include "common/proof/find/parts.h"

#include <algorithm>
#include <map>
#include <utility>

#include "common/proof/find/hull.h"
#include "common/proof/find/row_bits.h"

namespace ice {

Moves Part::OnWholeBoard(Moves moves) const {
  const size_t own = moves.size();
  moves.resize(own * origins.size());
  for (size_t i = moves.size(); i-- > 0;) {  // The part's own moves are overwritten last.
    const auto [from, direction] = moves[i % own];
    const Cell origin = origins[i / own];
    moves[i] = {{origin.x + from.x, origin.y + from.y}, direction};
  }
  return moves;
}

Refutation Part::OnWholeBoard(Refutation refutation) const {
  const Cell origin = origins.front();
  refutation.part = Rectangle{origin.x, origin.y, puzzle.start.width(), puzzle.start.height()};
  return refutation;
}

std::vector<Part> SplitIntoParts(const Puzzle& puzzle) {
  std::map<Puzzle, std::vector<Cell>> origins;
  for (const Rectangle box : GroupBoxes(puzzle.start)) {
    Puzzle group = {Crop(puzzle.start, box), Crop(puzzle.end, box)};
    if (group.start != group.end) origins[std::move(group)].push_back({box.x, box.y});
  }
  std::vector<Part> parts;
  while (!origins.empty()) {
    auto entry = origins.extract(origins.begin());
    parts.push_back({std::move(entry.key()), std::move(entry.mapped())});
  }
  std::ranges::sort(parts, {}, [](const Part& part) { return part.origins.front().y; });
  return parts;
}

}  // namespace ice
