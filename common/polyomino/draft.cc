#include "common/polyomino/draft.h"

namespace ice::polyomino {

void Draft::OfferOnMerit(const Outline& outline, int x, int y, Group group) {
  const std::pair lean(x, y);
  for (const Symmetry symmetry : group.subspan(1)) {
    if (symmetry.transpose && outline.Excess() != 0) continue;
    const std::pair rival = symmetry(x, y);
    if (rival > lean) return;
    if (rival < lean) continue;
    const Piece piece({squares_.begin(), squares_.begin() + size_});
    if (piece.Transformed(symmetry) < piece) return;
  }
  Accept(outline);
}

void Draft::Accept(const Outline& outline) {
  // A loop of fixed length becomes a few vector instructions.
  const Square corner = {static_cast<uint8_t>(outline.left), static_cast<uint8_t>(outline.top)};
  std::array<Square, kMaxSize> shifted;
  for (int i = 0; i < kMaxSize; ++i) {
    shifted[i].x = squares_[i].x - corner.x;
    shifted[i].y = squares_[i].y - corner.y;
  }
  list_.insert(list_.end(), shifted.begin(), shifted.begin() + size_);
}

}  // namespace ice::polyomino
