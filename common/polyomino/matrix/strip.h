// The geometry of a sweep: its cells, how it starts and ends, and what a boundary still needs.

#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>

#include "absl/functional/function_ref.h"
#include "common/polyomino/matrix/bounds.h"
#include "common/polyomino/matrix/sweep.h"

namespace ice::polyomino {

// The cell in one slot of one row.
struct StripCell {
  int row = 0;
  int slot = 0;
  int weight = 0;  // The squares that it adds to the piece, with its image. 0 beyond a wall.
  uint16_t walls = 0;
};

// A boundary, and the numbers of squares with which it can have been reached and still be finished.
struct State {
  Boundary boundary;
  uint32_t counts = 0;  // Where its bucket has the count for `least`, and the others after it.
  int16_t least = 0;
  int16_t most = 0;

  size_t sizes() const { return most - least + 1; }
};
static_assert(std::has_unique_object_representations_v<State>, "padding makes a copy slow");

// Const and thread-safe.
class Strip {
 public:
  using StartVisitor = absl::FunctionRef<void(const Boundary&, int size)>;

  static std::unique_ptr<const Strip> Of(const Sweep& sweep, Bounds bounds);

  virtual ~Strip() = default;

  // No boundary of this strip has more slots.
  int MostSlots() const { return std::max(Slots(0), Slots(1)); }

  // Visits the boundaries at the end of row StartRow(), each of which arises in one way.
  virtual void Start(StartVisitor visit) const { visit({}, 0); }
  virtual int StartRow() const { return -1; }

  virtual int Slots(int row) const = 0;
  virtual StripCell CellAt(int row, int slot) const = 0;

  // For states that deciding `cell` has changed: drops the sizes that leave too few squares to
  // finish a piece. Moves the states that keep a size to the front, and returns their number.
  // Reads up to ProfileFinder::kLanes states past the last, which must exist.
  virtual size_t Prune(std::span<State> states, const StripCell& cell) const = 0;

  // The fewest squares that a piece of this sweep has at the end of `row`.
  virtual int LeastSquares(int /*row*/) const { return 0; }

  // The fixed pieces that a whole one stands for, if `row` is its last.
  virtual int Copies(int row) const = 0;

  // Turns a boundary at the end of `row` into the form that the next row begins with. The result
  // may be another boundary from which just the same can follow.
  virtual Boundary ForNextRow(const Boundary& boundary, int row) const = 0;
};

}  // namespace ice::polyomino
