#include "common/polyomino/matrix/strip.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "common/polyomino/matrix/prune.h"

namespace ice::polyomino {
namespace {

// Whether the piece has yet to touch `wall`, and the bounds care.
Numbers Lacks(const Profile& profile, int wall, Bounds bounds) {
  return (~profile.walls & Each(bounds.walls ? wall : 0)) != 0;
}

// A strip between two diagonals of the grid, `width` columns wide. Its rows start in columns 0 and
// 1 by turns. The mirror image of a strip of even width is the one with the other offset, so it
// counts twice; one of odd width is its own, so a boundary stands for its mirror image too.
class DiagonalStrip : public Strip {
 public:
  DiagonalStrip(const Sweep& sweep, Bounds bounds) : sweep_(sweep), bounds_(bounds) {}

  int Slots(int row) const override { return (sweep_.width - Offset(row)) / 2 + 1; }

  StripCell CellAt(int row, int slot) const override {
    const int column = 2 * slot + Offset(row);
    return {row, slot, column < sweep_.width ? Weight(row) : 0, WallsAt(column)};
  }

  Boundary ForNextRow(const Boundary& boundary, int row) const override {
    Boundary next = boundary;
    const int last_slot = Slots(row) - 1;
    if (2 * last_slot + Offset(row) == sweep_.width - 1) {
      next.DropCoveredByPrevious(1U << last_slot);  // A square at the wall touches only one cell.
    }
    if (sweep_.width % 2 == 1 && boundary.ring_arc == Boundary::kNoArc && row >= 0) {
      // Any choice would do. This one changes seldom, so the next row's boundaries stay few.
      const auto rank = [](const Boundary& b) { return std::pair(b.walls, b.First() + b.Last()); };
      const Boundary image = next.Mirrored(sweep_.width / 2 - Offset(row));
      if (std::pair(rank(image), image) < std::pair(rank(next), next)) next = image;
    }
    if (Offset(row) == 1) next.Shift();
    return next;
  }

 protected:
  struct Needs {
    Bridges bridges;
    Arm left;
    Arm right;
  };

  virtual int Weight(int row) const = 0;

  virtual uint16_t WallsAt(int column) const {
    return (column == 0 ? Boundary::kLeftWall : 0) |
           (column == sweep_.width - 1 ? Boundary::kRightWall : 0);
  }

  const Sweep& sweep() const { return sweep_; }
  int Offset(int row) const { return (sweep_.offset + row) & 1; }
  int MirrorCopies() const { return 2 - sweep_.width % 2; }

  // Mirroring in a row of the grid exchanges the sweep's rows and columns. So only the pieces that
  // reach `square_row`, which makes them as high as wide, are swept, and higher ones count twice.
  int HeightCopies(int row, int square_row) const {
    return MirrorCopies() * std::clamp(row - square_row + 1, 0, 2);
  }

  int DepthOf(int row, const StripCell& cell) const {
    return bounds_.height ? row - cell.row + 1 : 0;
  }

  Needs NeedsOf(const Profile& profile, const StripCell& cell) const {
    Needs needs = {profile.bridges,
                   {.depth = OneIf(profile.first <= Each(cell.slot))},
                   {.depth = OneIf(profile.last <= Each(cell.slot))}};
    const Numbers old_offset = Each(Offset(cell.row) - 1);
    const Numbers left = 2 * profile.first + old_offset + needs.left.depth;
    const Numbers right =
        Each(sweep_.width - 1) - (2 * profile.last + old_offset + needs.right.depth);
    needs.left.squares = Lacks(profile, Boundary::kLeftWall, bounds_) ? left : Each(0);
    needs.right.squares = Lacks(profile, Boundary::kRightWall, bounds_) ? right : Each(0);
    if (!bounds_.bridges) needs.bridges.squares = Each(0);
    return needs;
  }

  // With a square in `last_row`.
  Numbers SquaresToFinish(const Needs& needs, int last_row, const StripCell& cell) const {
    return needs.bridges.squares + SquaresBesidesBridges(needs.bridges, needs.left, needs.right,
                                                         DepthOf(last_row, cell), sweep_.width);
  }

 private:
  const Sweep sweep_;
  const Bounds bounds_;
};

// All fixed pieces.
//
// Every row of a piece has a square, and the rest are its *spare* squares. A piece *thickens* in
// the row where it has used a set number of them, if it ever does. That divides a sweep with little
// waste: most boundaries can only be afforded near the row where their piece thickens.
class WholeStrip final : public DiagonalStrip {
 public:
  using DiagonalStrip::DiagonalStrip;

  size_t Prune(std::span<State> states, const StripCell& cell) const override {
    return PruneWith(*this, states, cell);
  }

  Numbers MostSquares(const Profile& profile, const StripCell& cell) const {
    const Needs needs = NeedsOf(profile, cell);
    const Numbers most = Each(sweep().size) - SquaresToFinish(needs, sweep().width - 1, cell);
    if (cell.row >= sweep().first_row) return most;

    // By the last thin row, the components have been joined, or two of them have reached it.
    const int depth = DepthOf(sweep().first_row - 1, cell);
    const Numbers joined = needs.bridges.squares + NotNegative(Each(depth) - needs.bridges.depth);
    const Numbers apart = Each(2 * std::max(depth - 1, 0));
    return Min(most, Each(ThickSize(sweep().first_row - 1) - 1) - Min(joined, apart));
  }

  int LeastSquares(int row) const override {
    return row == sweep().end_row - 1 ? ThickSize(row) : 0;
  }

  int Copies(int row) const override { return HeightCopies(row, sweep().width - 1); }

 private:
  int Weight(int /*row*/) const override { return 1; }

  int ThickSize(int row) const { return row + 1 + (sweep().size - sweep().width) / 2; }
};

// A piece that a mirror between two rows of the grid maps to itself is any piece and its image.
class BesideGridLineStrip final : public DiagonalStrip {
 public:
  using DiagonalStrip::DiagonalStrip;

  size_t Prune(std::span<State> states, const StripCell& cell) const override {
    return PruneWith(*this, states, cell);
  }

  Numbers MostSquares(const Profile& profile, const StripCell& cell) const {
    return Each(sweep().size) -
           2 * SquaresToFinish(NeedsOf(profile, cell), sweep().width - 1, cell);
  }

  int Copies(int row) const override { return HeightCopies(row, sweep().width - 1); }

 private:
  int Weight(int /*row*/) const override { return 2; }
};

// A piece that a diagonal mirror maps to itself is a connected half whose first row is the mirror.
class BesideDiagonalStrip final : public DiagonalStrip {
 public:
  using DiagonalStrip::DiagonalStrip;

  size_t Prune(std::span<State> states, const StripCell& cell) const override {
    return PruneWith(*this, states, cell);
  }

  // While the first row lasts, the right arm can have every other square on the mirror.
  Numbers MostSquares(const Profile& profile, const StripCell& cell) const {
    const auto [bridges, left, right] = NeedsOf(profile, cell);
    const Numbers right_arm = cell.row == 0 ? 3 * right.squares >> 1 : 2 * right.squares;
    return Each(sweep().size) - 2 * (bridges.squares + left.squares) - right_arm;
  }

  int Copies(int /*row*/) const override { return MirrorCopies(); }

 private:
  int Weight(int row) const override { return row == 0 ? 1 : 2; }
};

// A piece that a half turn maps to itself, swept from its centre outward. The half's first row is
// folded: a square there is joined to those that its image is or touches. The piece is connected
// just if the folded half is, and covers the centre or rings it.
//
// The centre is that of the strip: a cell or a corner if the width is odd, and otherwise an edge.
class HalfTurnStrip final : public DiagonalStrip {
 public:
  HalfTurnStrip(const Sweep& sweep, Bounds bounds) : DiagonalStrip(sweep, bounds) {
    for (int distance = 0; distance < sweep.width; ++distance) {
      uint32_t slots = 0;
      for (int column = sweep.offset; column < sweep.width; column += 2) {
        if (std::abs(2 * column - (sweep.width - 1)) == distance) slots |= 1U << column / 2;
      }
      if (slots == 0) continue;
      if (distance <= 1) centre_ = slots;
      outward_.push_back(slots);
    }
  }

  // Most first rows have gaps that the piece could never afford to bridge.
  void Start(StartVisitor visit) const override {
    Fold(0, {}, 0, [&](const Boundary& boundary, int size) {
      std::array<State, ProfileFinder::kLanes> room;
      room[0] = {boundary, 0, static_cast<int16_t>(size), static_cast<int16_t>(size)};
      if (Prune({room.data(), 1}, CellAt(0, Slots(0) - 1)) == 1) visit(boundary, size);
    });
  }

  int StartRow() const override { return 0; }

  size_t Prune(std::span<State> states, const StripCell& cell) const override {
    return PruneWith(*this, states, cell);
  }

  // One wall will do, since the image touches the other.
  Numbers MostSquares(const Profile& profile, const StripCell& cell) const {
    const auto [bridges, left, right] = NeedsOf(profile, cell);
    const Numbers by_left =
        SquaresToFinish({bridges, left, {Each(0), right.depth}}, SquareRow(), cell);
    const Numbers by_right =
        SquaresToFinish({bridges, {Each(0), left.depth}, right}, SquareRow(), cell);
    return Each(sweep().size) - 2 * Min(by_left, by_right);
  }

  int Copies(int row) const override { return HeightCopies(row, SquareRow()); }

 private:
  int Weight(int /*row*/) const override { return 2; }

  uint16_t WallsAt(int column) const override {
    return DiagonalStrip::WallsAt(column) != 0 ? Boundary::kBothWalls : 0;
  }

  int SquareRow() const { return (sweep().width - 1) / 2; }

  // Around an edge the first row's image is the row before it, and the cells of outward_ form a
  // path. Otherwise it is its own image.
  bool AroundEdge() const { return sweep().width % 2 == 0; }

  // Visits each first row that has the components `inner` and `open`, and more from `next` on.
  void Fold(size_t next, Boundary inner, uint32_t open, StartVisitor visit) const {
    const int size = std::popcount(inner.squares | open) * (AroundEdge() ? 2 : 1);
    if (size + 2 * SquareRow() > sweep().size) return;  // Each later row has a square.
    if (AroundEdge() && next < outward_.size()) Fold(next + 1, inner, open | outward_[next], visit);
    Close(open, inner);
    if (next < outward_.size()) {
      if (!AroundEdge()) Fold(next + 1, inner, outward_[next], visit);
      return Fold(next + 1, inner, 0, visit);
    }
    if ((inner.squares & centre_) != 0 || inner.ring_arc != Boundary::kNoArc) visit(inner, size);
  }

  // Adds a component outside the others.
  void Close(uint32_t slots, Boundary& boundary) const {
    if (slots == 0) return;
    boundary.AddComponent(slots);
    if ((slots & outward_.back()) != 0 && sweep().offset == 0)
      boundary.walls = Boundary::kBothWalls;
    const uint32_t left_of_centre =
        slots & ((1U << (sweep().width / 2 - sweep().offset + 1) / 2) - 1);
    const bool covers_centre = (boundary.squares & centre_) != 0;
    if (!covers_centre && boundary.ring_arc == Boundary::kNoArc && !std::has_single_bit(slots)) {
      boundary.ring_arc = static_cast<int16_t>(std::bit_width(left_of_centre) - 1);
    }
  }

  std::vector<uint32_t> outward_;  // The first row's slots, by their distance from the centre.
  uint32_t centre_ = 0;            // The slot whose square covers the centre, if there is one.
};

// A piece that a mirror through a row of the grid maps to itself is a connected half that has a
// square on that axis. Slot s is the cell s above the axis, which is the left wall.
class BesideAxisStrip final : public Strip {
 public:
  BesideAxisStrip(const Sweep& sweep, Bounds bounds) : sweep_(sweep), bounds_(bounds) {}

  int Slots(int /*row*/) const override { return sweep_.width; }

  StripCell CellAt(int row, int slot) const override {
    return {row, slot, slot == 0 ? 1 : 2,
            static_cast<uint16_t>((slot == 0 ? Boundary::kLeftWall : 0) |
                                  (slot == sweep_.width - 1 ? Boundary::kRightWall : 0))};
  }

  size_t Prune(std::span<State> states, const StripCell& cell) const override {
    return PruneWith(*this, states, cell);
  }

  // Root the squares to come at the boundary's lowest, and charge each to the step that leads to
  // it. A bridge or the arm to the top takes about as many steps along the axis as up. A step up
  // costs 2. So does one along, unless the squares first descend to the axis, where it costs 1.
  Numbers MostSquares(const Profile& profile, const StripCell& cell) const {
    const Numbers bridges = bounds_.bridges ? profile.bridges.squares : Each(0);
    const Numbers gaps = profile.components - 1;
    const Numbers to_top = Each(sweep_.width - 1) - profile.last;
    const Numbers up = Lacks(profile, Boundary::kRightWall, bounds_) ? to_top : Each(0);
    const Numbers along = NotNegative(up - OneIf(profile.last <= Each(cell.slot)));
    const Numbers descent = NotNegative(2 * profile.first - 1);
    const Numbers by_axis = descent + bridges + (NotNegative(bridges - gaps) >> 1) + 2 * up + along;
    const Numbers either_way = Min(by_axis, 2 * (bridges + up + along));
    return Each(sweep_.size) -
           (Lacks(profile, Boundary::kLeftWall, bounds_) ? by_axis : either_way);
  }

  int Copies(int /*row*/) const override { return 1; }
  Boundary ForNextRow(const Boundary& boundary, int /*row*/) const override { return boundary; }

 private:
  const Sweep sweep_;
  const Bounds bounds_;
};

}  // namespace

std::unique_ptr<const Strip> Strip::Of(const Sweep& sweep, Bounds bounds) {
  switch (sweep.domain) {
    case Domain::kWhole:
      return std::make_unique<WholeStrip>(sweep, bounds);
    case Domain::kBesideGridLine:
      return std::make_unique<BesideGridLineStrip>(sweep, bounds);
    case Domain::kBesideAxis:
      return std::make_unique<BesideAxisStrip>(sweep, bounds);
    case Domain::kBesideDiagonal:
      return std::make_unique<BesideDiagonalStrip>(sweep, bounds);
    default:
      return std::make_unique<HalfTurnStrip>(sweep, bounds);
  }
}

}  // namespace ice::polyomino
