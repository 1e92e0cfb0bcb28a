#include "common/polyomino/list/candidate.h"

#include <tuple>

namespace ice::polyomino {

void Candidate::OfferOnMerit(const Outline& outline, int x, int y, Group group) {
  const std::pair lean(x, y);
  for (const Symmetry symmetry : group.subspan(1)) {
    if (symmetry.transpose && outline.Excess() != 0) continue;
    const std::pair rival = symmetry(x, y);
    if (rival > lean) return;
    if (rival < lean) continue;
    const int64_t surplus = WeightOverImage(outline, symmetry);
    if (surplus < 0) return;
    if (surplus > 0) continue;
    const Piece piece({squares_.begin(), squares_.begin() + size_});
    const Piece image = piece.Transformed(symmetry);
    if (image < piece || (asymmetric_ && image == piece)) return;
  }
  Accept(outline);
}

// Any weight of a square's place in the box would be correct. A lopsided cubic seldom ties.
int64_t Candidate::WeightOverImage(const Outline& outline, Symmetry symmetry) const {
  const auto weigh = [](int x, int y) {
    const int64_t height = 7 * x + 3 * y + 1;
    return height * height * height;
  };
  int64_t surplus = 0;
  for (const Square square : std::span(squares_).first(size_)) {
    const int x = 2 * square.x - outline.left - outline.right;
    const int y = 2 * square.y - outline.top - outline.bottom;
    surplus += weigh(x, y) - std::apply(weigh, symmetry(x, y));
  }
  return surplus;
}

void Candidate::Accept(const Outline& outline) {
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
