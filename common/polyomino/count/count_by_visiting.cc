#include "common/polyomino/count/counters.h"

namespace ice::polyomino {

uint64_t CountByVisiting(Growth& growth, bool no_holes) {
  if (growth.remaining() <= 0) {
    const bool is_piece = growth.remaining() == 0 && growth.joined();
    return is_piece && !(no_holes && growth.ToPiece().HasHole()) ? 1 : 0;
  }
  uint64_t count = 0;
  while (!growth.untried().empty()) {
    const Growth::Change change = growth.Take();
    count += CountByVisiting(growth, no_holes);
    growth.Undo(change);
  }
  return count;
}

}  // namespace ice::polyomino
