#include "common/polyomino/count/counters.h"

namespace ice::polyomino {
namespace {

bool Suits(const Query& query, const Growth& growth) {
  if (growth.remaining() != 0 || !growth.joined()) return false;
  if (query.kind == Kind::kBlokus) {
    const Piece piece = growth.ToPiece();
    return !piece.HasRowGap() || !piece.Transformed(kDiagonal).HasRowGap();
  }
  return !query.no_holes || !growth.ToPiece().HasHole();
}

}  // namespace

uint64_t CountByVisiting(const Query& query, Growth& growth) {
  if (growth.remaining() <= 0) return Suits(query, growth) ? 1 : 0;
  uint64_t count = 0;
  while (!growth.untried().empty()) {
    const Growth::Mark mark = growth.Take();
    count += CountByVisiting(query, growth);
    growth.Undo(mark);
  }
  return count;
}

}  // namespace ice::polyomino
