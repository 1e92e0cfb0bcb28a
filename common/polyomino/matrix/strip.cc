#include "common/polyomino/matrix/strip.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "common/polyomino/matrix/prune.h"

namespace ice::polyomino {
namespace {

// A strip between two diagonals of the grid, `width` columns wide. Its rows start in columns 0 and
// 1 by turns. The mirror image of a strip of even width is the one with the other offset, so it
// counts twice; one of odd width is its own, so a boundary stands for its mirror image too.
class DiagonalStrip : public Strip {
 public:
  DiagonalStrip(const Sweep& sweep, Bounds bounds) : sweep_(sweep), bounds_(bounds) {}

  int Slots(int row) const override { return (sweep_.width - Offset(row)) / 2 + 1; }

  Site SiteAt(int row, int slot) const override {
    const int column = 2 * slot + Offset(row);
    return {row, slot, column < sweep_.width ? Weight(row) : 0, WallsAt(column)};
  }

  Boundary ForNextRow(const Boundary& boundary, int row) const override {
    Boundary next = boundary;
    if (sweep_.width % 2 == 1 && boundary.ring_arc == Boundary::kNoArc && row >= 0) {
      // Any choice would do. This one changes seldom, so the next row's boundaries stay few.
      const auto rank = [](const Boundary& b) { return std::pair(b.walls, b.First() + b.Last()); };
      const Boundary image = boundary.Mirrored(sweep_.width / 2 - Offset(row));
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

  int DepthOf(int row, const Site& site) const { return bounds_.height ? row - site.row + 1 : 0; }

  Needs NeedsOf(const Boundary& boundary, Bridges cheapest, const Site& site) const {
    Needs needs = {cheapest,
                   {.depth = static_cast<int>(boundary.First() <= site.slot)},
                   {.depth = static_cast<int>(boundary.Last() <= site.slot)}};
    const int old_offset = Offset(site.row) - 1;
    const int walls = bounds_.walls ? boundary.walls : Boundary::kBothWalls;
    const int left = 2 * boundary.First() + old_offset + needs.left.depth;
    const int right = sweep_.width - 1 - (2 * boundary.Last() + old_offset + needs.right.depth);
    needs.left.squares = left * static_cast<int>((walls & Boundary::kLeftWall) == 0);
    needs.right.squares = right * static_cast<int>((walls & Boundary::kRightWall) == 0);
    if (!bounds_.bridges) needs.bridges.squares = 0;
    return needs;
  }

  // With a square in `last_row`.
  int SquaresToFinish(const Needs& needs, int last_row, const Site& site) const {
    return needs.bridges.squares + SquaresBesidesBridges(needs.bridges, needs.left, needs.right,
                                                         DepthOf(last_row, site), sweep_.width);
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

  size_t Prune(std::span<State> states, const Site& site) const override {
    return PruneWith(*this, states, site);
  }

  int MostSquares(const Boundary& boundary, Bridges cheapest, const Site& site) const {
    const Needs needs = NeedsOf(boundary, cheapest, site);
    const int most = sweep().size - SquaresToFinish(needs, sweep().width - 1, site);
    if (site.row >= sweep().first_row) return most;

    // By the last thin row, the components have been joined, or two of them have reached it.
    const int depth = DepthOf(sweep().first_row - 1, site);
    const int joined = needs.bridges.squares + std::max(depth - needs.bridges.depth, 0);
    const int apart = 2 * std::max(depth - 1, 0);
    return std::min(most, ThickSize(sweep().first_row - 1) - 1 - std::min(joined, apart));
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

  size_t Prune(std::span<State> states, const Site& site) const override {
    return PruneWith(*this, states, site);
  }

  int MostSquares(const Boundary& boundary, Bridges cheapest, const Site& site) const {
    return sweep().size -
           2 * SquaresToFinish(NeedsOf(boundary, cheapest, site), sweep().width - 1, site);
  }

  int Copies(int row) const override { return HeightCopies(row, sweep().width - 1); }

 private:
  int Weight(int /*row*/) const override { return 2; }
};

// A piece that a diagonal mirror maps to itself is a connected half whose first row is the mirror.
class BesideDiagonalStrip final : public DiagonalStrip {
 public:
  using DiagonalStrip::DiagonalStrip;

  size_t Prune(std::span<State> states, const Site& site) const override {
    return PruneWith(*this, states, site);
  }

  // While the first row lasts, the right arm can have every other square on the mirror.
  int MostSquares(const Boundary& boundary, Bridges cheapest, const Site& site) const {
    const auto [bridges, left, right] = NeedsOf(boundary, cheapest, site);
    const int right_arm = site.row == 0 ? 3 * right.squares / 2 : 2 * right.squares;
    return sweep().size - 2 * (bridges.squares + left.squares) - right_arm;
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

  void Start(StartVisitor visit) const override { Fold(0, {}, 0, visit); }
  int StartRow() const override { return 0; }

  size_t Prune(std::span<State> states, const Site& site) const override {
    return PruneWith(*this, states, site);
  }

  // One wall will do, since the image touches the other.
  int MostSquares(const Boundary& boundary, Bridges cheapest, const Site& site) const {
    const auto [bridges, left, right] = NeedsOf(boundary, cheapest, site);
    const int by_left = SquaresToFinish({bridges, left, {0, right.depth}}, SquareRow(), site);
    const int by_right = SquaresToFinish({bridges, {0, left.depth}, right}, SquareRow(), site);
    return sweep().size - 2 * std::min(by_left, by_right);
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

  Site SiteAt(int row, int slot) const override {
    return {row, slot, slot == 0 ? 1 : 2,
            static_cast<uint16_t>((slot == 0 ? Boundary::kLeftWall : 0) |
                                  (slot == sweep_.width - 1 ? Boundary::kRightWall : 0))};
  }

  size_t Prune(std::span<State> states, const Site& site) const override {
    return PruneWith(*this, states, site);
  }

  // Root the squares to come at the boundary's lowest, and charge each to the step that leads to
  // it. A bridge or the arm to the top takes about as many steps along the axis as up. A step up
  // costs 2. So does one along, unless the squares first descend to the axis, where it costs 1.
  int MostSquares(const Boundary& boundary, Bridges cheapest, const Site& site) const {
    const int walls = bounds_.walls ? boundary.walls : Boundary::kBothWalls;
    const int bridges = bounds_.bridges ? cheapest.squares : 0;
    const int gaps = std::popcount(boundary.squares & ~boundary.arc_ends) - 1;
    const int up = (walls & Boundary::kRightWall) != 0 ? 0 : sweep_.width - 1 - boundary.Last();
    const int along = std::max(up - static_cast<int>(boundary.Last() <= site.slot), 0);
    const int descent = std::max(2 * boundary.First() - 1, 0);
    const int by_axis = descent + bridges + std::max(bridges - gaps, 0) / 2 + 2 * up + along;
    if ((walls & Boundary::kLeftWall) == 0) return sweep_.size - by_axis;
    return sweep_.size - std::min(by_axis, 2 * (bridges + up + along));
  }

  int Copies(int /*row*/) const override { return 1; }
  Boundary ForNextRow(const Boundary& boundary, int /*row*/) const override { return boundary; }

 private:
  const Sweep sweep_;
  const Bounds bounds_;
};

}  // namespace

std::unique_ptr<const Strip> Strip::Of(const Sweep& sweep, Bounds bounds) {
  switch (sweep.region) {
    case Region::kWhole:
      return std::make_unique<WholeStrip>(sweep, bounds);
    case Region::kBesideGridLine:
      return std::make_unique<BesideGridLineStrip>(sweep, bounds);
    case Region::kBesideAxis:
      return std::make_unique<BesideAxisStrip>(sweep, bounds);
    case Region::kBesideDiagonal:
      return std::make_unique<BesideDiagonalStrip>(sweep, bounds);
    default:
      return std::make_unique<HalfTurnStrip>(sweep, bounds);
  }
}

}  // namespace ice::polyomino
