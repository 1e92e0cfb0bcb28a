#include "common/plan/anneal/charge_field.h"

#include <algorithm>

namespace ice {
namespace {

// Any stronger, and it would pay for new flaws.
constexpr float kStrongestPullFromAfar = 2;

// The rise in half the sum of the lines' squared charges.
int RiseInLines(const std::vector<int>& charges, int from, int to) {
  return charges[to] - charges[from] + static_cast<int>(from != to);
}

}  // namespace

ChargeField::ChargeField(const Board& board, Strengths strengths, NearField& near)
    : strengths_(strengths), near_(near), far_(board) {}

void ChargeField::Enter(Rectangle zone, const FarField& far) {
  far_ = far;
  corner_ = {zone.x, zone.y};
  row_charge_.assign(zone.height, 0);
  column_charge_.assign(zone.width, 0);
}

void ChargeField::CountInLines(Cell cell, int charge) {
  row_charge_[cell.y - corner_.y] += charge;
  column_charge_[cell.x - corner_.x] += charge;
}

void ChargeField::Add(Cell cell, int charge) {
  near_.Add(cell, charge);
  far_.Add(cell, charge);
  CountInLines(cell, charge);
}

float ChargeField::TransferCost(Cell from, Cell to) const {
  const int in_line = RiseInLines(row_charge_, from.y - corner_.y, to.y - corner_.y) +
                      RiseInLines(column_charge_, from.x - corner_.x, to.x - corner_.x);
  return strengths_.nearby * near_.TransferCost(from, to) + strengths_.in_line * in_line +
         far_.At(to) - far_.At(from);
}

void ChargeField::Transfer(Cell from, Cell to) {
  if (from == to) return;
  Add(from, -1);
  Add(to, +1);
}

int64_t ChargeField::Refresh(float factor) {
  return far_.Refresh(std::min(strengths_.afar * factor, kStrongestPullFromAfar));
}

}  // namespace ice
