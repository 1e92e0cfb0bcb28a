// A count by transfer matrix is a sum of independent *sweeps*, one for each width of piece.

#pragma once

#include <array>
#include <vector>

#include "absl/numeric/int128.h"
#include "common/polyomino/piece/query.h"

namespace ice::polyomino {

// Indexed by the number of squares.
using CountsBySize = std::array<absl::uint128, kMaxCountedSize + 1>;

// What is swept: a fixed piece, or the half of one that a symmetry maps to itself. Checkpoints
// store these numbers.
enum class Domain {
  kWhole,
  kBesideGridLine,  // Any fixed piece, with its mirror image in the line below it.
  kBesideAxis,      // The mirror runs through a row of cells.
  kBesideDiagonal,
  kTurnedHalf,
};

// The fixed pieces of up to `size` squares whose domain lies in one strip and touches its walls.
struct Sweep {
  static constexpr int kNoEnd = 2 * kMaxCountedSize;

  Domain domain = Domain::kWhole;
  int size = 1;
  int width = 1;
  int offset = 0;  // The column of the first row's first cell: 0 or 1.

  // For kWhole, only the pieces that reach a set number of spare squares in these rows; WholeStrip
  // in strip.cc explains. Both are less than width - 1, except for kNoEnd.
  int first_row = 0;
  int end_row = kNoEnd;

  // Whether it comes from Halves(), and so has only some of the pieces of its strip.
  bool IsHalf() const { return first_row > 0 || end_row < kNoEnd; }

  friend bool operator==(const Sweep&, const Sweep&) = default;
};

// The sweeps that together count the fixed pieces with the symmetries of a class. None for the
// classes with four or more: their pieces grow by only 1.41 times a square, so visiting them is as
// quick.
std::vector<Sweep> SweepsOf(SymmetryClass symmetry, int size);

// Two sweeps that count what `sweep` does, or none. Together they take longer, by up to a sixth of
// an undivided sweep.
std::vector<Sweep> Halves(const Sweep& sweep);

// Whether the fields make sense. Check that of a sweep from another process.
bool IsSweep(const Sweep& sweep);

// The sweep's work, in units of some tens of nanoseconds. The same on every machine.
double EstimatedSteps(const Sweep& sweep);

// The share of that work that lies before `row`, from 0 to 1.
double EstimatedShare(const Sweep& sweep, double row);

}  // namespace ice::polyomino
