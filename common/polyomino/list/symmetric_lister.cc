#include "common/polyomino/list/symmetric_lister.h"

#include <algorithm>
#include <bit>

#include "common/polyomino/list/candidate.h"

namespace ice::polyomino {
namespace {

bool HasSymmetries(const Piece& piece, Group group) {
  return std::ranges::all_of(
      group.subspan(1), [&](Symmetry symmetry) { return piece.Transformed(symmetry) == piece; });
}

void OfferOrientation(const Piece& piece, int size, Candidate& candidate) {
  Outline outline = Outline::StartingAt({0, 0});
  for (int y = 0; y < piece.height(); ++y) {
    for (uint32_t row = piece.row(y); row != 0; row &= row - 1) {
      const Square square = {static_cast<uint8_t>(std::countr_zero(row)), static_cast<uint8_t>(y)};
      candidate.Put(size--, square);
      outline = outline.With(square);
    }
  }
  candidate.Offer<Rivals::kAll>(outline);
}

// The class's families hold those orientations of a piece that have its group and its kind of
// centre. The least of them speaks for the piece.
void ListIfLeast(const Query& query, const Piece& piece, std::vector<Square>& list) {
  const Group group = GroupOf(*query.symmetry);
  std::vector<Piece> orientations;
  for (const Symmetry symmetry : kAllSymmetries) {
    const Piece image = piece.Transformed(symmetry);
    const bool same_centre = (image.height() - piece.height()) % 2 == 0;
    if (image < piece && same_centre && HasSymmetries(image, group)) return;
    if (std::ranges::count(orientations, image) == 0) orientations.push_back(image);
  }
  const bool has_more_symmetries = orientations.size() * group.size() < kAllSymmetries.size();
  if (has_more_symmetries || (query.no_holes && piece.HasHole())) return;
  Candidate candidate(query.size, list);
  for (const Piece& image : orientations) OfferOrientation(image, query.size, candidate);
}

}  // namespace

void ListSymmetricPieces(const Query& query, Growth& growth, std::vector<Square>& list) {
  if (growth.remaining() == 0 && growth.joined()) ListIfLeast(query, growth.ToPiece(), list);
  while (growth.remaining() > 0 && !growth.untried().empty()) {
    const Growth::Change change = growth.Take();
    ListSymmetricPieces(query, growth, list);
    growth.Undo(change);
  }
}

}  // namespace ice::polyomino
