#include "common/plan/anneal/far_field.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>

namespace ice {
namespace {

constexpr int kMostSpacings = 32;

// A finer mesh would only repeat the nearby attraction.
constexpr int kSmallestShift = 4;

// The potential falls with this power of the distance. The plane's own logarithm pulls too weakly
// on the last pairs, which are far apart.
constexpr float kPower = 0.7F;

// Row y serves for both y and -y.
using MeshKernel = std::array<std::array<float, 2 * kMostSpacings + 1>, kMostSpacings + 1>;

const MeshKernel& PotentialAroundANode() {
  static const auto kernel = [] {
    MeshKernel rows = {};
    for (int y = 0; y <= kMostSpacings; ++y) {
      for (int x = 0; x <= kMostSpacings; ++x) {
        rows[y][kMostSpacings - x] = rows[y][kMostSpacings + x] =
            (1 - std::pow(1.0F + x * x + y * y, kPower / 2)) / kPower;
      }
    }
    return rows;
  }();
  return kernel;
}

int ShiftFor(const Board& board) {
  const unsigned last = std::max(board.width(), board.height()) - 1;
  return std::max<int>(kSmallestShift, std::bit_width(last / kMostSpacings));
}

}  // namespace

FarField::FarField(const Board& board)
    : shift_(ShiftFor(board)),
      columns_(((board.width() - 1) >> shift_) + 2),
      rows_(((board.height() - 1) >> shift_) + 2),
      charge_(columns_ * rows_),
      potential_(charge_.size()) {}

void FarField::Add(Cell cell, int charge) {
  ForEachNode(cell, [&](int node, int weight) { charge_[node] += charge * weight; });
}

void FarField::Merge(const FarField& before, const FarField& after) {
  for (size_t node = 0; node < charge_.size(); ++node) {
    charge_[node] += after.charge_[node] - before.charge_[node];
  }
}

int64_t FarField::Refresh(float strength) {
  const float scale = std::ldexp(strength, -4 * shift_);  // For the weights, on the way in and out.
  std::ranges::fill(potential_, 0);
  int64_t work = 0;
  for (int source = 0; source < std::ssize(charge_); ++source) {
    if (charge_[source] == 0) continue;
    const float charge = scale * charge_[source];
    for (int y = 0; y < rows_; ++y) {
      const float* const shape = &PotentialAroundANode()[std::abs(y - source / columns_)]
                                                        [kMostSpacings - source % columns_];
      for (int x = 0; x < columns_; ++x) potential_[y * columns_ + x] += charge * shape[x];
    }
    work += std::ssize(charge_);
  }
  return work;
}

}  // namespace ice
