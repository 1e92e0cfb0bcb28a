#include "common/polyomino/matrix/sweep.h"

#include <algorithm>
#include <cmath>

namespace ice::polyomino {
namespace {

// factor * by_size^size * by_width^width, rounded so that no compiler can fuse it into a sum.
struct Exponential {
  double factor;
  double by_size;
  double by_width;

  double operator()(int size, int width) const {
    double value = factor;
    for (int i = 0; i < size; ++i) value *= by_size;
    for (int i = 0; i < width; ++i) value *= by_width;
    return std::ceil(value);
  }
};

// A narrow strip has nearly every boundary that fits it, and a wide one those that the spare
// squares pay for. These place the borders between slices, so changing one changes what `--part`
// prints, and spoils the checkpoints of slices.
struct StepModel {
  Exponential narrow;
  Exponential wide;
  double odd_width;  // The share that is left by its mirror symmetry.

  double operator()(int size, int width) const {
    const double few = narrow(size, width);
    const double many = wide(size, width);
    return few * many / (few + many) * (width % 2 == 1 ? odd_width : 1);
  }
};

constexpr StepModel kWholeSteps = {{26.8, 1.051, 1.876}, {237, 2.006, 0.552}, 0.515};
constexpr StepModel kAxisSteps = {{7.06, 1.15, 2.098}, {70.4, 2.021, 0.313}, 1};
constexpr StepModel kDiagonalSteps = {{9.59, 1.118, 1.509}, {12.7, 2.245, 0.379}, 0.531};
constexpr StepModel kHalfTurnSteps = {{7.74, 1.077, 1.723}, {61.2, 1.495, 0.753}, 0.676};

// A half of a sweep costs as much as its own rows, and this many more that it shares with others.
constexpr double kOverlappingRows = 2.5;

int EndRow(const Sweep& sweep) { return std::min(sweep.end_row, sweep.width - 1); }

void AddSweeps(Domain domain, int size, int widest, std::vector<Sweep>& sweeps) {
  for (int width = 1; width <= widest; ++width) {
    sweeps.push_back({domain, size, width});
    const bool offsets_differ = width % 2 == 1 && width > 1 && domain != Domain::kBesideAxis;
    if (offsets_differ) sweeps.push_back({domain, size, width, 1});
  }
}

}  // namespace

std::vector<Sweep> SweepsOf(SymmetryClass symmetry, int size) {
  std::vector<Sweep> sweeps;
  if (symmetry == SymmetryClass::kNone) AddSweeps(Domain::kWhole, size, size, sweeps);
  if (symmetry == SymmetryClass::kDiagonal) AddSweeps(Domain::kBesideDiagonal, size, size, sweeps);
  if (symmetry == SymmetryClass::kHalfTurn) AddSweeps(Domain::kTurnedHalf, size, size, sweeps);
  if (symmetry == SymmetryClass::kAxis) {
    AddSweeps(Domain::kBesideAxis, size, (size + 1) / 2, sweeps);
    AddSweeps(Domain::kBesideGridLine, size, size / 2, sweeps);
  }
  return sweeps;
}

std::vector<Sweep> Halves(const Sweep& sweep) {
  if (sweep.domain != Domain::kWhole || EndRow(sweep) - sweep.first_row < 2) return {};
  std::vector halves(2, sweep);
  halves[0].end_row = halves[1].first_row = (sweep.first_row + EndRow(sweep) + 1) / 2;
  return halves;
}

bool IsSweep(const Sweep& sweep) {
  const bool halved =
      sweep.domain == Domain::kBesideAxis || sweep.domain == Domain::kBesideGridLine;
  return sweep.domain >= Domain::kWhole && sweep.domain <= Domain::kTurnedHalf &&
         sweep.size <= kMaxCountedSize && sweep.size >= 1 && sweep.width >= 1 &&
         sweep.width <= (halved ? (sweep.size + 1) / 2 : sweep.size) &&
         (sweep.offset == 0 || (sweep.offset == 1 && sweep.width > 1)) && sweep.first_row >= 0 &&
         sweep.first_row < sweep.end_row && sweep.end_row <= Sweep::kNoEnd;
}

double EstimatedSteps(const Sweep& sweep) {
  switch (sweep.domain) {
    case Domain::kWhole:
      return std::ceil(kWholeSteps(sweep.size, sweep.width) *
                       (EndRow(sweep) - sweep.first_row + kOverlappingRows) /
                       (sweep.width - 1 + kOverlappingRows));
    case Domain::kBesideGridLine:
      return std::ceil(kWholeSteps(sweep.size / 2, sweep.width));
    case Domain::kBesideAxis:
      return std::ceil(kAxisSteps(sweep.size, sweep.width));
    case Domain::kBesideDiagonal:
      return std::ceil(kDiagonalSteps(sweep.size, sweep.width));
    default:
      return std::ceil(kHalfTurnSteps(sweep.size, sweep.width));
  }
}

double EstimatedShare(const Sweep& sweep, double row) {
  // Rows cost about alike until a piece may end, and then less and less.
  const int busy_end = sweep.domain == Domain::kTurnedHalf ? sweep.width / 2 : EndRow(sweep);
  const double lead_in = sweep.first_row > 0 ? kOverlappingRows / 2 : 0;
  const double busy_rows = lead_in + busy_end - sweep.first_row + 1;
  return std::clamp((lead_in + row - sweep.first_row) / busy_rows, 0.0, 1.0);
}

}  // namespace ice::polyomino
