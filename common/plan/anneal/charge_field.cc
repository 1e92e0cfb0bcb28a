#include "common/plan/anneal/charge_field.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>

namespace ice {
namespace {

constexpr int kReach = ChargeField::kReach;
constexpr int kKernelColumns = 2 * kReach + 2;  // A whole number of vector registers.
constexpr float kFixedPointOne = 128;

// Closer charges attract no more than this. A larger core lets a new pair part more easily.
constexpr float kCoreRadius = 1.5F;

// Any stronger, and it would pay for new flaws.
constexpr float kStrongestPullFromAfar = 2;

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

bool Overdraws(const std::vector<int>& line_charge, int from, int to) {
  const bool outermost = from == 0 || from == std::ssize(line_charge) - 1;
  return outermost && from != to && line_charge[from] <= 0;
}

template <typename Values>
void AddDifference(Values& sum, const Values& before, const Values& after) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += after[i] - before[i];
}

size_t StrideFor(const Board& board) { return board.width() + kKernelColumns; }
size_t PaddedArea(const Board& board) { return StrideFor(board) * board.height(); }

}  // namespace

ChargeField::ChargeField(const Board& board, Strengths strengths)
    : strengths_(strengths),
      stride_(StrideFor(board)),
      storage_(std::make_shared<ZeroedArray<uint16_t>>(PaddedArea(board))),
      potential_(&(*storage_)[0]),
      far_(board),
      row_charge_(board.height()),
      column_charge_(board.width()) {}

size_t ChargeField::Bytes(const Board& board) {
  return PaddedArea(board) * sizeof(uint16_t) + (board.width() + board.height()) * sizeof(int);
}

void ChargeField::Add(Cell cell, int charge) {
  far_.Add(cell, charge);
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
  const int nearby =
      static_cast<int16_t>(potential_[IndexOf(to)] - potential_[IndexOf(from)]) - OwnRise(from, to);
  const int in_line = row_charge_[to.y] - row_charge_[from.y] + static_cast<int>(from.y != to.y) +
                      column_charge_[to.x] - column_charge_[from.x] +
                      static_cast<int>(from.x != to.x);
  return strengths_.nearby * (nearby / kFixedPointOne) + strengths_.in_line * in_line +
         far_.At(to) - far_.At(from);
}

bool ChargeField::OverdrawsAnEdge(Cell from, Cell to) const {
  return Overdraws(row_charge_, from.y, to.y) || Overdraws(column_charge_, from.x, to.x);
}

void ChargeField::Transfer(Cell from, Cell to) {
  if (from == to) return;
  Add(from, -1);
  Add(to, +1);
}

int64_t ChargeField::Refresh(float factor) {
  return far_.Refresh(std::min(strengths_.afar * factor, kStrongestPullFromAfar));
}

void ChargeField::Merge(const ChargeField& before, const ChargeField& after) {
  AddDifference(row_charge_, before.row_charge_, after.row_charge_);
  AddDifference(column_charge_, before.column_charge_, after.column_charge_);
  far_.Merge(before.far_, after.far_);
}

}  // namespace ice
