#include "common/plan/charge_field.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace ice {
namespace {

constexpr int kReach = ChargeField::kReach;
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

size_t StrideFor(const Board& board) { return board.width() + kKernelColumns; }
size_t PaddedArea(const Board& board) { return StrideFor(board) * board.height(); }

}  // namespace

ChargeField::ChargeField(const Board& board, float nearby_strength, float line_strength)
    : nearby_strength_(nearby_strength / kFixedPointOne),
      line_strength_(line_strength),
      stride_(StrideFor(board)),
      potential_(PaddedArea(board)),
      row_charge_(board.height()),
      column_charge_(board.width()) {}

size_t ChargeField::Bytes(const Board& board) {
  return PaddedArea(board) * sizeof(uint16_t) + (board.width() + board.height()) * sizeof(int);
}

void ChargeField::Add(Cell cell, int charge) {
  row_charge_[cell.y] += charge;
  column_charge_[cell.x] += charge;
  const auto& kernel = Kernel();
  const int last_y = std::min(cell.y + kReach, static_cast<int>(row_charge_.size()) - 1);
  for (int y = std::max(cell.y - kReach, 0); y <= last_y; ++y) {
    const KernelRow shape =
        kernel[std::abs(y - cell.y)];  // A copy cannot alias, so this vectorises.
    uint16_t* const row = &potential_[IndexOf({cell.x - kReach, y})];
#pragma GCC unroll 4
    for (int x = 0; x < kKernelColumns; ++x) row[x] += charge * shape[x];
  }
}

float ChargeField::TransferCost(Cell from, Cell to) const {
  // The field at both cells includes the moving charge's own, which must not count.
  const auto& kernel = Kernel();
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  const int own_at_to = std::max(dx, dy) <= kReach ? kernel[dy][kReach + dx] : 0;
  const auto rise = static_cast<int16_t>(potential_[IndexOf(to)] - potential_[IndexOf(from)]);
  const int nearby = rise + kernel[0][kReach] - own_at_to;
  const int lines = row_charge_[to.y] - row_charge_[from.y] + static_cast<int>(dy != 0) +
                    column_charge_[to.x] - column_charge_[from.x] + static_cast<int>(dx != 0);
  return nearby_strength_ * nearby + line_strength_ * lines;
}

void ChargeField::Transfer(Cell from, Cell to) {
  if (from == to) return;
  Add(from, -1);
  Add(to, +1);
}

}  // namespace ice
