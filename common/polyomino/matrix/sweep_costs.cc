#include "common/polyomino/matrix/sweep_costs.h"

#include <algorithm>
#include <cmath>

namespace ice::polyomino {
namespace {

// factor * by_size^size * by_width^width.
struct Law {
  double factor;
  double by_size;
  double by_width = 1;

  double operator()(int size, int width) const {
    return factor * std::pow(by_size, size) * std::pow(by_width, width);
  }
};

// A narrow strip has nearly every boundary that fits it, and a wide one those that the spare
// squares pay for. The largest sweep lies where the two meet, and grows steadily with the size.
//
// Fitted to the bytes of sweeps that take a few seconds at most: all widths of 24 to 44 squares,
// and narrow and wide strips of up to 60.
struct BytesModel {
  Law narrow;
  Law wide;
  Law largest;
  double odd_width;  // The share that is left by its mirror symmetry.

  double operator()(int size, int width) const {
    const double few = narrow(size, width);
    const double many = wide(size, width);
    const double both = few * many / (few + many) * (width % 2 == 1 ? odd_width : 1);
    return std::min(both, largest(size, width));
  }
};

constexpr BytesModel kWholeBytes = {
    {7.96, 1.087, 1.685}, {164, 1.796, 0.5776}, {33.3, 1.358}, 0.65};
constexpr BytesModel kAxisBytes = {{3.19, 1.113, 2.151}, {403, 1.977, 0.2643}, {9.9, 1.365}, 1};
constexpr BytesModel kDiagonalBytes = {
    {3.29, 1.109, 1.497}, {88.5, 1.882, 0.4557}, {5.65, 1.32}, 0.73};
constexpr BytesModel kHalfTurnBytes = {
    {2.09, 1.099, 1.653}, {223, 1.388, 0.7596}, {35.3, 1.26}, 0.83};

double BytesOfStates(const Sweep& sweep) {
  switch (sweep.domain) {
    case Domain::kWhole:
      return kWholeBytes(sweep.size, sweep.width);
    case Domain::kBesideGridLine:  // Each count has a zero beside it, for an odd size.
      return 2 * kWholeBytes(sweep.size / 2, sweep.width);
    case Domain::kBesideAxis:
      return kAxisBytes(sweep.size, sweep.width);
    case Domain::kBesideDiagonal:
      return kDiagonalBytes(sweep.size, sweep.width);
    default:
      return kHalfTurnBytes(sweep.size, sweep.width);
  }
}

}  // namespace

// A thread unpacks all of a small sweep at once. Passes are planned so that its part of a large one
// grows only as the root of the whole.
MemoryNeed NeedOf(const Sweep& sweep) {
  const double states = std::max(BytesOfStates(sweep), 1e3);
  const double thread = std::min(6e4 + 16 * states, 1e6 + 1000 * std::sqrt(states));
  return {static_cast<uint64_t>(states), static_cast<uint64_t>(thread)};
}

// The states pass every cell, and the rows that have many are about as many as the strip is wide.
// Those of a half that is swept from its middle are fewer.
double EstimatedSeconds(const Sweep& sweep) {
  const bool from_middle =
      sweep.domain == Domain::kBesideDiagonal || sweep.domain == Domain::kTurnedHalf;
  const double seconds_of_byte = (from_middle ? 0.45e-9 : 1.1e-9) * sweep.width * sweep.width;
  const Sweep whole = {sweep.domain, sweep.size, sweep.width, sweep.offset};
  return seconds_of_byte * BytesOfStates(sweep) * EstimatedSteps(sweep) / EstimatedSteps(whole);
}

}  // namespace ice::polyomino
