#include "common/polyomino/count/counters.h"

namespace ice::polyomino {
namespace {

bool Suits(const Job& job, const Growth& growth) {
  if (growth.remaining() != 0 || !growth.joined()) return false;
  if (job.kind == Kind::kBlokus) {
    const Piece piece = growth.ToPiece();
    return !piece.HasRowGap() || !piece.Transformed(kDiagonal).HasRowGap();
  }
  return !job.no_holes || !growth.ToPiece().HasHole();
}

}  // namespace

uint64_t CountByVisiting(const Job& job, Growth& growth) {
  if (growth.remaining() <= 0) return Suits(job, growth) ? 1 : 0;
  uint64_t count = 0;
  while (!growth.untried().empty()) {
    const Growth::Mark mark = growth.Take();
    count += CountByVisiting(job, growth);
    growth.Undo(mark);
  }
  return count;
}

}  // namespace ice::polyomino
