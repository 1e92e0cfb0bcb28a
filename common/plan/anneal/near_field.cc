#include "common/plan/anneal/near_field.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace ice {
namespace {

constexpr int kReach = NearField::kReach;
constexpr int kKernelColumns = 2 * kReach + 2;  // A whole number of vector registers.
constexpr float kFixedPointOne = 128;

// Closer charges attract no more than this. A larger core lets a new pair part more easily.
constexpr float kCoreRadius = 1.5F;

using KernelRow = std::array<uint16_t, kKernelColumns>;

// The potential around a unit charge. Row y serves for both y and -y.
const std::array<KernelRow, kReach + 1>& Kernel() {
  static const auto kernel = [] {
    std::array<KernelRow, kReach + 1> rows = {};
    for (int y = 0; y <= kReach; ++y) {
      for (int x = 0; x <= kReach; ++x) {
        const float squared = std::max<float>(x * x + y * y, kCoreRadius * kCoreRadius);
        const float relative = std::min(1.0F, squared / ((kReach + 1) * (kReach + 1)));
        const float potential = (relative - 1 - std::log(relative)) / 2;
        rows[y][kReach - x] = rows[y][kReach + x] = std::lround(potential * kFixedPointOne);
      }
    }
    return rows;
  }();
  return kernel;
}

// The field at both cells includes the moving charge's own, which must not count.
int OwnRise(Cell from, Cell to) {
  const auto& kernel = Kernel();
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  return (std::max(dx, dy) <= kReach ? kernel[dy][kReach + dx] : 0) - kernel[0][kReach];
}

size_t StrideFor(const Board& board) { return board.width() + kKernelColumns; }

}  // namespace

NearField::NearField(const Board& board)
    : stride_(StrideFor(board)), height_(board.height()), potential_(stride_ * height_) {}

size_t NearField::Bytes(const Board& board) {
  return StrideFor(board) * board.height() * sizeof(uint16_t);
}

void NearField::Add(Cell cell, int charge) {
  const auto& kernel = Kernel();
  const int last_y = std::min(cell.y + kReach, height_ - 1);
  for (int y = std::max(cell.y - kReach, 0); y <= last_y; ++y) {
    // A copy cannot alias the potential, so the loop vectorises.
    const KernelRow shape = kernel[std::abs(y - cell.y)];
    uint16_t* const row = &potential_[IndexOf({cell.x - kReach, y})];
#pragma GCC unroll 4
    for (int x = 0; x < kKernelColumns; ++x) row[x] += charge * shape[x];
  }
}

float NearField::TransferCost(Cell from, Cell to) const {
  const auto rise = static_cast<int16_t>(potential_[IndexOf(to)] - potential_[IndexOf(from)]);
  return (rise - OwnRise(from, to)) / kFixedPointOne;
}

}  // namespace ice
