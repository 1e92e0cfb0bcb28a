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
// squares pay for. Fitted to measured steps at 22 to 42 squares. These place the borders between
// slices, so changing one changes what `--part` prints.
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

// A part of a sweep costs what its own rows do, and as much as this many more.
constexpr double kOverlappingRows = 2.5;

int EndRow(const Sweep& sweep) { return std::min(sweep.end_row, sweep.width - 1); }

void AddSweeps(Region region, int size, int widest, std::vector<Sweep>& sweeps) {
  for (int width = 1; width <= widest; ++width) {
    sweeps.push_back({region, size, width});
    const bool offsets_differ = width % 2 == 1 && width > 1 && region != Region::kBesideAxis;
    if (offsets_differ) sweeps.push_back({region, size, width, 1});
  }
}

}  // namespace

std::vector<Sweep> SweepsOf(SymmetryClass symmetry, int size) {
  std::vector<Sweep> sweeps;
  if (symmetry == SymmetryClass::kNone) AddSweeps(Region::kWhole, size, size, sweeps);
  if (symmetry == SymmetryClass::kDiagonal) AddSweeps(Region::kBesideDiagonal, size, size, sweeps);
  if (symmetry == SymmetryClass::kHalfTurn) AddSweeps(Region::kTurnedHalf, size, size, sweeps);
  if (symmetry == SymmetryClass::kAxis) {
    AddSweeps(Region::kBesideAxis, size, (size + 1) / 2, sweeps);
    AddSweeps(Region::kBesideGridLine, size, size / 2, sweeps);
  }
  return sweeps;
}

std::vector<Sweep> Halves(const Sweep& sweep) {
  if (sweep.region != Region::kWhole || EndRow(sweep) - sweep.first_row < 2) return {};
  std::vector halves(2, sweep);
  halves[0].end_row = halves[1].first_row = (sweep.first_row + EndRow(sweep) + 1) / 2;
  return halves;
}

double EstimatedSteps(const Sweep& sweep) {
  switch (sweep.region) {
    case Region::kWhole:
      return std::ceil(kWholeSteps(sweep.size, sweep.width) *
                       (EndRow(sweep) - sweep.first_row + kOverlappingRows) /
                       (sweep.width - 1 + kOverlappingRows));
    case Region::kBesideGridLine:
      return std::ceil(kWholeSteps(sweep.size / 2, sweep.width));
    case Region::kBesideAxis:
      return std::ceil(kAxisSteps(sweep.size, sweep.width));
    case Region::kBesideDiagonal:
      return std::ceil(kDiagonalSteps(sweep.size, sweep.width));
    default:
      return std::ceil(kHalfTurnSteps(sweep.size, sweep.width));
  }
}

}  // namespace ice::polyomino
