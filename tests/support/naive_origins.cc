#include "tests/support/naive_origins.h"

namespace ice {

Board NaiveOrigins(const Board& end) {
  Board origins = end;
  for (Board known; known != origins;) {
    known = origins;
    for (const Cell stop : known.Bits()) {
      for (const Direction direction : kDirections) {
        const Cell blocker = Step(stop, direction);
        if (!known.Contains(blocker) || !known.Has(blocker)) continue;
        for (Cell from = stop; known.Contains(from); from = Step(from, Opposite(direction))) {
          origins.Set(from);
        }
      }
    }
  }
  return origins;
}

}  // namespace ice
