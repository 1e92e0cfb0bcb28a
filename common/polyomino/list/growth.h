// Redelmeier's method, which reaches every piece around a root exactly once and stores none.
//
// A queue holds the untried cells beside the piece so far. The first is either taken, which adds
// its fresh neighbours to the queue, or skipped for good. A piece is the outcome of just one
// sequence of such choices.

#pragma once

#include <span>
#include <utility>
#include <vector>

#include "common/polyomino/list/grid.h"
#include "common/polyomino/piece/query.h"

namespace ice::polyomino {

// The fixed pieces that a group of motions maps to themselves, and that have one root.
struct Family {
  Group group = kIdentityAlone;

  // The motions keep the point that is this many half cells right of the origin's centre, and down.
  std::pair<int, int> centre = {0, 0};

  // A piece's root is its first square on the line of cells kOrigin + i * step, for i >= `first`.
  // In this family that is the cell with i = `root`.
  Cell step = kRight;
  int first = -kMaxSize;
  int root = 0;

  // How many families this one stands for, being their turned or mirrored image.
  int copies = 1;
};

// The families whose sizes, each times its copies, add up to the class's term. They also hold every
// free piece of the class. Classes with four or more symmetries go up to kMaxCountedSize.
std::vector<Family> FamiliesOf(SymmetryClass symmetry, int size);

// A piece of a family, partly grown. Taking a cell also takes its images under the family's
// motions.
//
// Takes 11 KiB. This is the plain form of the method, which finds seeds and visits the symmetric
// pieces; the hot loops start from its state and carry on with their own.
class Growth {
 public:
  // What Take() changed.
  struct Change {
    int next;
    int end;
    int remaining;
    uint8_t meetings;
  };

  // Nothing is taken yet, and the root is the one untried cell.
  Growth(const Family& family, int size);

  // The most cells that one Take() adds: 1, 2, 4 or 8.
  int order() const { return order_; }

  // The squares still to add; negative when a cell's images were too many.
  int remaining() const { return remaining_; }

  // The cells themselves, without their images. The tried and the untried are in the queue's order.
  std::span<const Cell> taken() const { return std::span(taken_).first(taken_count_); }
  std::span<const Cell> tried() const { return std::span(queue_).first(next_); }
  std::span<const Cell> untried() const { return std::span(queue_).first(end_).subspan(next_); }

  // Whether the taken cells and their images are one piece.
  bool joined() const;

  // The taken cells and their images, when they are joined and not too many.
  Piece ToPiece() const;

  // Each needs an untried cell. Undo() reverts the latest Take() and the skips after it, and leaves
  // the cell that was taken skipped.
  void Skip() { ++next_; }
  Change Take();
  void Undo(const Change& change);

 private:
  enum class State : uint8_t { kFresh, kSeen, kTaken };

  struct Motion {
    Cell image_of_zero;
    Cell image_of_right;
    Cell image_of_down;
    uint8_t bit;  // Of its symmetry's place in kAllSymmetries.

    Cell operator()(Cell cell) const {
      const Square square = SquareAt(cell);
      return image_of_zero + square.x * image_of_right + square.y * image_of_down;
    }
  };

  // All but the identity.
  std::span<const Motion> motions() const { return std::span(motions_).first(order_ - 1); }

  void SetWithImages(Cell cell, State state);

  std::array<Motion, kAllSymmetries.size() - 1> motions_ = {};
  int order_;
  int remaining_;
  uint8_t meetings_ = 0;  // The motions whose image of the taken cells touches them.
  int next_ = 0;
  int end_ = 0;
  int taken_count_ = 0;
  CellQueue queue_ = {};
  std::array<Cell, kMaxSize> taken_ = {};
  Grid<State> states_ = {};
};

// Calls `visit` with each cell that comes before the origin in reading order and that a piece could
// touch. The family of all fixed pieces takes none of them.
template <typename Visit>
void ForEachCellBeforeOrigin(Visit visit) {
  for (int x = 0; x <= kMaxSize; ++x) {
    visit(kOrigin - kDown + x * kRight);
    visit(kOrigin - (x + 1) * kRight);
  }
}

}  // namespace ice::polyomino
