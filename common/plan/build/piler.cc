#include "common/plan/build/piler.h"

namespace ice::build {

Progress Piler::Advance() {
  if (raised_ < yard_.rows) {
    Raise(raised_++);
  } else if (packed_ < yard_.rows) {
    Pack(packed_++);
  } else if (!TopUp()) {
    return Progress::kDone;
  }
  return Progress::kGoingOn;
}

void Piler::Raise(int y) {
  for (int x = 0; x < yard_.width; ++x) {
    if (front_.Has(yard_.At(x, y))) front_.Shift(yard_.At(x, y), yard_.At(x, depths_[x]++));
  }
}

void Piler::Pack(int y) {
  for (int x = 0; x < yard_.width; ++x) {
    if (depths_[x] > y) front_.Shift(yard_.At(x, y), yard_.At(lengths_[y]++, y));
  }
}

// No row is longer than the one above it, so the lane is free from the first open row down.
bool Piler::TopUp() {
  const int lane = yard_.width - 1;
  while (open_row_ < last_row_ && lengths_[open_row_] == yard_.width) ++open_row_;
  while (open_row_ < last_row_ && lengths_[last_row_] == 0) --last_row_;
  if (open_row_ == last_row_) return false;
  while (lengths_[open_row_] < yard_.width && lengths_[last_row_] > 0) {
    Cell bit = yard_.At(--lengths_[last_row_], last_row_);
    bit = front_.Shift(bit, yard_.At(lane, last_row_));
    bit = front_.Shift(bit, yard_.At(lane, open_row_));
    front_.Shift(bit, yard_.At(lengths_[open_row_]++, open_row_));
  }
  return true;
}

}  // namespace ice::build
