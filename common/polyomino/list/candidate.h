// How a list picks one orientation of each piece without remembering any.
//
// The winner is no higher than wide, and its centre of mass lies furthest right of its bounding
// box's centre, and then furthest below it. Running sums give all of that in a few instructions.
// A tie goes to the greater sum of weights over the squares, and only if that ties too, as for a
// symmetric piece, are the orientations built and compared.

#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "common/polyomino/piece/piece.h"

namespace ice::polyomino {

// The bounding box and the sums of some squares, none of them above the first.
struct Outline {
  int left;
  int right;
  int top;
  int bottom;
  int sum_x = 0;
  int sum_y = 0;

  // No squares yet; `first` will be the first.
  static Outline StartingAt(Square first) { return {first.x, first.x, first.y, first.y}; }

  Outline With(Square square) const {
    return {std::min<int>(left, square.x),
            std::max<int>(right, square.x),
            top,
            std::max<int>(bottom, square.y),
            sum_x + square.x,
            sum_y + square.y};
  }

  // With `length` squares in a row that is below all the others.
  Outline WithRow(int x, int y, int length) const {
    const int last_x = x + length - 1;
    return {std::min(left, x), std::max(right, last_x), top, y, sum_x + (x + last_x) * length / 2,
            sum_y + y * length};
  }

  // The width less the height.
  int Excess() const { return (right - left) - (bottom - top); }
};

// Which orientations compete: those under kIdentityAlone, kTurns, kFlips or kAllSymmetries.
enum class Rivals { kNone, kTurned, kFlipped, kAll };

// The squares of the piece that a lister is building, and the list that finished ones join.
class Candidate {
 public:
  // With `asymmetric`, a piece that equals one of its rivals is not listed.
  Candidate(int size, std::vector<Square>& list, bool asymmetric = false)
      : size_(size), asymmetric_(asymmetric), list_(list) {}

  // The piece has `remaining` squares to go, this one among them.
  void Put(int remaining, Square square) { squares_[remaining - 1] = square; }

  // Lists the finished piece, whose outline this is, if it beats its rivals.
  template <Rivals kRivals>
  [[gnu::always_inline]] void Offer(const Outline& outline) {
    // The centre of mass from the centre of the box, times twice the size.
    const int x = 2 * outline.sum_x - size_ * (outline.left + outline.right);
    const int y = 2 * outline.sum_y - size_ * (outline.top + outline.bottom);
    const int excess = outline.Excess();
    // The margins are combined before their sign is tested, so at most one branch is mispredicted.
    if constexpr (kRivals == Rivals::kTurned) {
      if ((excess | x) < 0) return;
      if (x == 0 || excess == 0) return OfferOnMerit(outline, x, y, kTurns);
    } else if constexpr (kRivals == Rivals::kFlipped) {
      if ((x | y) < 0) return;
      if (x * y == 0) return OfferOnMerit(outline, x, y, kFlips);
    } else if constexpr (kRivals == Rivals::kAll) {
      if ((excess | x | y | (excess == 0 ? x - y : 0)) < 0) return;
      if (x * y * (excess | (x - y)) == 0) return OfferOnMerit(outline, x, y, kAllSymmetries);
    }
    Accept(outline);
  }

 private:
  // The whole rule, for the pieces that Offer()'s signs leave open.
  void OfferOnMerit(const Outline& outline, int x, int y, Group group);
  int64_t WeightOverImage(const Outline& outline, Symmetry symmetry) const;
  void Accept(const Outline& outline);

  const int size_;
  const bool asymmetric_;
  std::vector<Square>& list_;
  std::array<Square, kMaxSize> squares_ = {};
};

}  // namespace ice::polyomino
