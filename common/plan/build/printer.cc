#include "common/plan/build/printer.h"

namespace ice::build {

Blueprint Printer::Preparation(const Board& position, const Yard& yard) {
  Blueprint blueprint = {position, Board(position.width(), position.height())};
  for (int y = 0; y < yard.rows; ++y) {
    for (int x = 0; x < yard.width; ++x) {
      blueprint.bits.Clear(yard.At(x, y));
      if (y >= Yard::kFreeRows) blueprint.loose.Set(yard.At(x, y));
    }
  }
  for (int x = 0; x < Yard::kFirstPile; ++x) blueprint.bits.Set(yard.At(x, 0));
  return blueprint;
}

std::optional<Blueprint> Printer::Opening(const Board& position, const Yard& yard) {
  constexpr int kFace = Yard::kFreeRows;
  int gaps_in_face = 0;
  int64_t room = 0;
  for (int y = 0; y < yard.rows; ++y) {
    for (int x = 0; x < yard.width; ++x) {
      if (position.Has(yard.At(x, y))) continue;
      ++room;
      if (y == kFace) ++gaps_in_face;
    }
  }
  if (10 * gaps_in_face > yard.width || room < (kFace + 1) * yard.width) return std::nullopt;
  Blueprint blueprint = Preparation(position, yard);
  for (int x = 0; x < yard.width; ++x) blueprint.loose.Clear(yard.At(x, kFace));
  for (int y = 1; y <= kFace; ++y) blueprint.bits.Set(yard.At(0, y));
  return blueprint;
}

Progress Printer::Advance() {
  // Below the last row, a bit in the lane is the picture's or the floor's, and stays.
  const bool retires_step = row_ + 1 == yard_.rows && !Has({lane_, row_ + 1});
  PlaceStep(row_);
  ClearRow(row_);
  if (retires_step) RetireStep(row_ + 1);
  return ++row_ == yard_.rows ? Progress::kDone : Progress::kGoingOn;
}

Cell Printer::Shift(Cell from, Cell to) {
  front_.Shift(yard_.At(from.x, from.y), yard_.At(to.x, to.y));
  return to;
}

Cell Printer::Slot(int64_t index) const {
  return {static_cast<int>(index % yard_.width), static_cast<int>(index / yard_.width)};
}

void Printer::PlaceStep(int y) {
  if (Has({lane_, y + 1})) return;
  if (!Has({lane_, y})) return Drop({lane_, y + 1});
  // A dropped bit pushes the bit in the way down, and waits at the far wall for a step of its own.
  Drop({lane_, y - 1});
  Shift({lane_, y}, {lane_, y + 1});
  Shift({lane_, y - 1}, {0, y - 1});
  Drop({lane_, y});
  PutAway({0, y - 1});
}

void Printer::ClearRow(int y) {
  if (Has({lane_, y})) PutAway({lane_, y});
  for (int x = lane_ - 1; x >= 0; --x) {
    if (!Has({x, y})) continue;
    if (!Has({x - 1, y})) Drop({x - 1, y});
    if (x >= 2 && !Has({x - 2, y})) {
      PassOn({x, y}, {x - 2, y});
    } else {
      PutAway({x, y});
    }
  }
}

// Fills the lane from the step down to a bit that stays. Then each can back away from the next.
void Printer::RetireStep(int y) {
  int lowest = y;
  while (!Has({lane_, lowest + 1})) ++lowest;
  if (lowest > y) {
    Drop({lane_, y - 1});
    Shift({lane_, y}, {lane_, lowest});
    Shift({lane_, y - 1}, {0, y - 1});
    for (int row = lowest - 1; row >= y; --row) Drop({lane_, row});
    PutAway({0, y - 1});
  }
  for (int row = y; row <= lowest; ++row) PutAway({lane_, row});
}

// The column above `to` is free.
void Printer::Drop(Cell to) {
  Cell bit = Slot(--piled_);
  if (to.x < bit.x) bit = Shift(Shift(bit, {lane_, bit.y}), {lane_, bit.y + 1});
  Shift(Shift(bit, {to.x, bit.y}), to);
}

void Printer::PutAway(Cell bit) {
  const Cell slot = Slot(piled_++);
  Shift(Shift(Shift(bit, {lane_, bit.y}), {lane_, slot.y}), slot);
}

// PutAway() and then Drop(), without the stop on the pile.
void Printer::PassOn(Cell bit, Cell to) {
  const Cell slot = Slot(piled_);
  const int row = to.x < slot.x ? slot.y + 1 : slot.y;
  Shift(Shift(Shift(Shift(bit, {lane_, bit.y}), {lane_, row}), {to.x, row}), to);
}

}  // namespace ice::build
