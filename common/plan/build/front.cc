#include "common/plan/build/front.h"

#include "common/plan/build/cell_sets.h"

namespace ice::build {

bool Front::TryShift(Cell from, Cell to) {
  if (!Has(from) || Has(to)) return false;
  const Slide shift = {from, to};
  const std::optional<Cell> ahead = NearestBit(from, shift.direction());
  if (way_ == Way::kForward) {
    if (ahead != shift.blocker()) return false;
  } else {
    const bool in_the_way = ahead && StepsBetween(from, *ahead) < StepsBetween(from, to);
    if (in_the_way || !Has(Slide{to, from}.blocker())) return false;
  }
  Shift(from, to);
  return true;
}

Cell Front::Shift(Cell from, Cell to) {
  if (from == to) return to;
  position_.Carry(from, to);
  shifts_.push_back({from, to});
  return to;
}

void Front::Rewind(size_t shifts) {
  for (; shifts_.size() > shifts; shifts_.pop_back()) {
    position_.Carry(shifts_.back().to, shifts_.back().from);
  }
}

bool Front::ClaimMemory() {
  const size_t needed = shifts_.size() * sizeof(Slide);
  return needed <= shifts_memory_.bytes() || shifts_memory_.Resize(needed + needed / 8);
}

void Front::DrainInto(Moves& moves) {
  if (way_ == Way::kForward) {
    for (; !shifts_.empty(); shifts_.pop_front()) moves.push_back(shifts_.front().move());
  } else {
    for (; !shifts_.empty(); shifts_.pop_back()) {
      moves.push_back(Slide{shifts_.back().to, shifts_.back().from}.move());
    }
  }
  shifts_memory_.Shrink(shifts_memory_.bytes());
}

}  // namespace ice::build
